def columns(data):
    """A table as its names and the text of its cells."""
    return {a.name: [data.cell_text(row, i) for row in range(len(data))] for i, a in enumerate(data.attributes)}
