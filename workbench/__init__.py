"""A desktop machine-learning workbench. The Python API is in `workbench.engine`."""

__version__ = "0.2.1"
