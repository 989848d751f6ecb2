"""scikit-learn estimators. The layers of an MLP or a linear model are found behind scalers too."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from animate.arrays import Floats
from animate.model.activations import FUNCTIONS
from animate.recording.adapters.base import Adapter, Dense, Weights
from animate.recording.adapters.forms import Form

_ACTIVATIONS = {"identity": "linear", "logistic": "sigmoid", "tanh": "tanh", "relu": "relu"}
_METHODS = ("predict", "predict_proba", "predict_log_proba", "decision_function")


class SklearnAdapter(Adapter):
    """For a function that only calls an estimator, it does no more than a plain Adapter."""

    def replace(self, model: Any) -> None:
        owner = getattr(model, "__self__", None)
        if isinstance(owner, BaseEstimator) and model.__name__ in _METHODS:
            model = owner
        self._estimator = model if isinstance(model, BaseEstimator) else None
        super().replace(model)

    def function_of(self, model: Any) -> Any:
        return model if self._estimator is None else self._predict

    def _predict(self, x: Any) -> Any:
        self._given = x
        if not is_classifier(self.model):
            return self.model.predict(x)
        if not hasattr(self.model, "predict_proba"):
            return self.model.decision_function(x)
        probabilities = self.model.predict_proba(x)
        return probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities

    def ready(self) -> bool:
        try:
            if self._estimator is not None:
                check_is_fitted(self._estimator)
        except NotFittedError:
            return False
        return True

    def declared(self) -> tuple[str | None, tuple[Any, ...] | None]:
        if self._estimator is None:
            return None, None
        if not is_classifier(self.model):
            return "values", None
        reading = "probabilities" if hasattr(self.model, "predict_proba") else "logits"
        return reading, tuple(self.model.classes_.tolist())

    def forms(self) -> Iterable[Form]:
        if self._estimator is None:
            return super().forms()
        # It is given its points as it was when it was fitted.
        like, names = self.like, tuple(getattr(self.model, "feature_names_in_", ()))
        if not names:
            return replace(like, row=like.row or (1,)).arrays(np.array)
        if like.frame is None:
            library = sys.modules.get("pandas") or sys.modules["polars"]
            like = replace(like, frame=library.DataFrame, columns=names)
        return like.frames()

    def watch(self, x: Floats) -> tuple[Floats, Dense | None]:
        outputs = self.outputs(x)
        if self._estimator is None or len(x) > self.rows:
            return outputs, None
        inner, transformers = _unwrap(self.model)
        if not (layers := _weights(self.model)):
            return outputs, None
        signal = self._given
        for transformer in transformers:
            signal = transformer.transform(signal)
        inputs = [signal.toarray() if hasattr(signal, "toarray") else np.asarray(signal, float)]
        for weights, biases in layers[:-1]:
            activation = FUNCTIONS[_ACTIVATIONS[inner.activation]]
            inputs.append(activation.value(inputs[-1] @ weights + biases))
        return outputs, Dense(partial(_weights, self.model), inputs, layers[-1])


def _unwrap(model: Any) -> tuple[Any, list[Any]]:
    """The estimator at the heart of a model, and what is done to x before it."""
    transformers = []
    while hasattr(model, "steps") or hasattr(model, "regressor_"):
        if hasattr(model, "regressor_"):  # it scales y, which is allowed for later
            model = model.regressor_
        else:
            transformers += [step for _, step in model.steps[:-1] if hasattr(step, "transform")]
            model = model.steps[-1][1]
    return model, transformers


def _weights(model: Any) -> Weights:
    inner, _ = _unwrap(model)
    if hasattr(inner, "coefs_"):
        return list(zip(inner.coefs_, inner.intercepts_))
    if not isinstance(getattr(inner, "coef_", None), np.ndarray):
        return []
    weights = np.atleast_2d(inner.coef_).T
    return [(weights, np.zeros(weights.shape[1]) + np.ravel(getattr(inner, "intercept_", 0)))]
