"""Components of the table reader: cells, file formats, column roles, options and keys."""
