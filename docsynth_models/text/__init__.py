"""Text that needs no OCR: a PDF's text layer, and list markers."""
