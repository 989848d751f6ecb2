import numpy as np
import pytest
from helpers import optional

import animate

optional("sklearn")
pandas = optional("pandas")
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore:Stochastic Optimizer")

from sklearn import compose, ensemble, linear_model, neural_network, tree  # noqa: E402
from sklearn.pipeline import make_pipeline  # noqa: E402
from sklearn.preprocessing import PolynomialFeatures, StandardScaler  # noqa: E402

X = np.linspace(0, 6, 24)
Y = np.sin(X)
TABLE = pandas.DataFrame(np.random.default_rng(0).normal(50, 9, (60, 2)), columns=["bill", "wing"])
TWO = np.where(TABLE.bill > TABLE.wing, "gull", "auk")
THREE = np.where(TABLE.bill > 58, "tern", TWO)
SMALL = {"hidden_layer_sizes": (7,), "random_state": 0, "max_iter": 1}


def train(make, x, y, method="fit", given=lambda model: model):
    """Trains twice, checks that recording changed nothing, and returns the run and the model."""
    rows, ends = x if x.ndim == 2 else x[:, None], []
    for recording in (False, True):
        model = make()
        recorder = animate.Recorder(x, y, given(model), every=4) if recording else None
        for _ in range(10):
            getattr(model, method)(rows, y)
            if recorder:
                recorder.step()
        ends.append(getattr(model, "predict_proba", model.predict)(rows))
    assert np.array_equal(*ends)
    return recorder.run, model


def regressor():
    return neural_network.MLPRegressor(**SMALL, warm_start=True)


@pytest.mark.parametrize(
    ("make", "method"),
    [
        (lambda: neural_network.MLPRegressor(**SMALL), "partial_fit"),
        (lambda: linear_model.SGDRegressor(random_state=0), "partial_fit"),
        (regressor, "fit"),
        (lambda: make_pipeline(StandardScaler(), regressor()), "fit"),
    ],
)
def test_a_regressors_layers_are_kept(make, method):
    run, model = train(make, X, Y, method)
    assert run.iterations.tolist() == [1, 4, 8, 10]
    assert run.predict([-2, 9]) == pytest.approx(model.predict([[-2], [9]]))


def test_features_made_by_a_pipeline_are_the_units():
    fit = lambda: linear_model.SGDRegressor(warm_start=True, tol=None, max_iter=1, random_state=0)  # noqa: E731
    run, model = train(lambda: make_pipeline(PolynomialFeatures(3), StandardScaler(), fit()), X, Y)
    assert run.history is None and run.weights[-1] == pytest.approx(model[-1].coef_)


@pytest.mark.parametrize("labels", [TWO, THREE])
@pytest.mark.parametrize("given", [lambda model: model, lambda model: model.predict])
def test_a_pipeline_that_picks_columns_by_name(labels, given):
    def make():
        picking = compose.make_column_transformer((StandardScaler(), ["bill", "wing"]))
        return make_pipeline(picking, neural_network.MLPClassifier(**SMALL, warm_start=True))

    run, model = train(make, TABLE, labels, given=given)
    assert run.classes == tuple(model.classes_) and run.data.inputs[1].name == "wing"
    assert run.predict(TABLE) == pytest.approx(model.predict_proba(TABLE))
    assert run.accuracy[-1] == model.score(TABLE, labels)


def test_a_function_that_calls_an_estimator_is_given_the_data_frame():
    def make():
        picking = compose.make_column_transformer((StandardScaler(), ["wing"]))
        return make_pipeline(picking, neural_network.MLPClassifier(**SMALL, warm_start=True))

    run, model = train(make, TABLE, TWO, given=lambda model: lambda x: model.predict_proba(x))
    assert run.accuracy[-1] == model.score(TABLE, TWO)


def test_a_classifier_that_gives_only_scores():
    model, x = linear_model.Perceptron(), TABLE.to_numpy() - 50
    recorder = animate.Recorder(x, THREE, model)
    for rows in np.split(np.arange(60), 6):
        model.partial_fit(x[rows], THREE[rows], classes=np.unique(THREE))
        recorder.step()
    assert recorder.run.accuracy[-1] == model.score(x, THREE)


def test_boosting_by_warm_start():
    model = ensemble.GradientBoostingClassifier(warm_start=True, random_state=0)
    recorder = animate.Recorder(TABLE, THREE, model)
    for model.n_estimators in range(1, 6):
        model.fit(TABLE, THREE)
        recorder.step()
    run = recorder.run
    assert run.iterations.tolist() == [1, 2, 3, 4, 5] and (np.diff(run.fit_loss) < 0).all()
    assert run.task.read(run.state().points) == pytest.approx(model.predict_proba(TABLE))


def test_boosting_by_hand():
    x, stumps = X[:, None], []
    predict = lambda x: sum(0.5 * stump.predict(x) for stump in stumps)  # noqa: E731
    recorder = animate.Recorder(x, Y, predict)
    for _ in range(10):
        stumps.append(tree.DecisionTreeRegressor(max_depth=1).fit(x, Y - predict(x)))
        recorder.step()
    assert recorder.run.fit_loss[[0, -1]] == pytest.approx([Y @ Y, np.sum((Y - predict(x)) ** 2)])


def test_a_model_that_cannot_predict_until_its_last_round_is_an_error():
    x, stumps = X[:, None], [tree.DecisionTreeRegressor(max_depth=1) for _ in range(3)]
    recorder = animate.Recorder(x, Y, lambda x: sum(stump.predict(x) for stump in stumps))
    for stump in stumps:
        stump.fit(x, Y)
        recorder.step()
    with pytest.raises(animate.AnimateError, match="rounds fitted so far"):
        _ = recorder.run


def test_one_call_of_fit_is_an_error_that_names_the_cure():
    model = linear_model.SGDRegressor(random_state=0)
    recorder = animate.Recorder(X, Y, model)
    model.fit(X[:, None], Y)
    with pytest.raises(animate.AnimateError, match="partial_fit"):
        _ = recorder.run


def test_a_new_estimator_at_each_step_is_read_afresh():
    models = [linear_model.Ridge(1000 / size).fit(X[:, None], Y) for size in range(1, 13)]
    recorder = animate.Recorder(X, Y, models[0])
    for model in models[1:]:
        recorder.step(model=model)
    run = recorder.run
    slopes = [run.layers(each)[0][0].item() for each in run.iterations]
    assert slopes == pytest.approx([model.coef_.item() for model in models])
