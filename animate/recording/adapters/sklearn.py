"""scikit-learn regressors. An MLPRegressor's hidden units are found, also behind scalers."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from animate.arrays import Floats
from animate.recording.adapters.base import Adapter

_ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "identity": lambda z: z,
    "logistic": lambda z: (1 + np.tanh(z / 2)) / 2,
    "tanh": np.tanh,
    "relu": lambda z: np.maximum(z, 0),
}


class SklearnAdapter(Adapter):
    rows = 8192
    precision = 1e-5

    def ready(self) -> bool:
        try:
            check_is_fitted(self.model)
        except NotFittedError:
            return False
        return True

    def given(self, x: Floats) -> Any:
        return x.reshape(-1, 1).copy()

    def call(self, x: Floats) -> Any:
        return self.model.predict(self.given(x))

    def call_with_units(self, x: Floats) -> tuple[Any, tuple[Any, Any, Any] | None]:
        inner, hidden = self.model, self.given(x)
        while hasattr(inner, "steps") or hasattr(inner, "regressor_"):
            if hasattr(inner, "regressor_"):  # it scales y, which the sum allows for
                inner = inner.regressor_
            else:
                hidden = inner[:-1].transform(hidden) if len(inner) > 1 else hidden
                inner = inner[-1]
        if not hasattr(inner, "coefs_"):
            return self.call(x), None
        for weights, biases in zip(inner.coefs_[:-1], inner.intercepts_):
            hidden = _ACTIVATIONS[inner.activation](np.asarray(hidden) @ weights + biases)
        return self.call(x), (hidden, inner.coefs_[-1], inner.intercepts_[-1])

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X does not have valid feature names")
            yield
