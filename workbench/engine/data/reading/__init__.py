"""Files to datasets. A reader finds the cells; `inference` gives them types, unless the file declares them."""
