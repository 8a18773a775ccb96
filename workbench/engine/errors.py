"""The two ways in which a job ends early without being at fault."""


class InputError(ValueError):
    """The data or the settings cannot be used. The message is for the user, and names the cause."""


class Stopped(Exception):
    """The user stopped the job."""
