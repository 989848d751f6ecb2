"""Options as a function's keywords. Editors and type checkers read the same from api.pyi."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, cast

from animate.options import Group, check_known

Function = TypeVar("Function", bound=Callable[..., Any])


def takes(*groups: type[Group]) -> Callable[[Function], Function]:
    """A function's **options are these groups': `help` lists them, and others are refused."""

    def decorate(function: Function) -> Function:
        *own, _ = inspect.signature(function).parameters.values()
        named = [each.name for each in own]

        @functools.wraps(function)
        def checked(*arguments: Any, **keywords: Any) -> Any:
            check_known((name for name in keywords if name not in named), *groups)
            return function(*arguments, **keywords)

        options = [each for group in groups for each in fields(group)]
        keywords = [
            inspect.Parameter(
                each.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=each.default,
                annotation=each.type,
            )
            for each in options
        ]
        signature = inspect.signature(function).replace(parameters=[*own, *keywords])
        vars(checked)["__signature__"] = signature
        lines = [f"{each.name}: {each.metadata['help']}" for each in options]
        checked.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", *lines])
        return cast(Function, checked)

    return decorate
