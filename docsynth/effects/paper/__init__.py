"""The sheet before it is printed, and the tint that age and light give it."""
