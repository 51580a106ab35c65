"""The parts of registers, account books and forms: their columns, their stationery and their entries."""
