"""Views of what was learned. A model's `view` names a module here, which has a `View` class."""
