"""What holds for every generated table."""

from itertools import product


def assert_cells_make_a_grid(table):
    """Each row and column is in one cell, and the cells are in reading order."""
    squares = [
        square
        for cell in table.cells
        for square in product(
            range(cell.row, cell.row + cell.row_span), range(cell.column, cell.column + cell.column_span)
        )
    ]
    last_row, last_column = max(squares)
    assert sorted(squares) == list(product(range(last_row + 1), range(last_column + 1)))
    places = [(cell.row, cell.column) for cell in table.cells]
    assert places == sorted(places)
