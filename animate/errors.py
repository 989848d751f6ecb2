"""The one kind of error that is the user's to mend."""


class AnimateError(ValueError):
    """Bad input. The message names the cause and what to type instead."""
