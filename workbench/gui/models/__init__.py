"""A view of what each learner learned. A module here has the name of its learner, and a `View` class."""
