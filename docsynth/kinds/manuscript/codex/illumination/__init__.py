"""What is painted or drawn in a manuscript book: initials, borders, miniatures, diagrams and small marks."""
