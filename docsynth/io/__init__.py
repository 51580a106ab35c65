"""Files in and out: images, PDFs, listing folders, and the policy for output folders."""
