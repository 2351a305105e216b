import io

from mlquiz.content.plot import Plot
from mlquiz.questions.experiment import Experiment, Measurement
from mlquiz.terminal.rendering.console import make_console
from mlquiz.terminal.rendering.renderables import print_renderables
from mlquiz.terminal.views.experiment import render_experiment


def make_measurement(label, loss, steps=(1, 2)):
    plot = Plot("step", steps, (("floor", (0, 0)), ("loss", loss)))
    return Measurement(label, True, (("step", str(steps)), ("loss", str(loss))), plot)


def render_to_text(claim, *measurements):
    console = make_console(file=io.StringIO(), width=80)
    print_renderables(console, render_experiment(Experiment("", claim, measurements, 1)))
    return console.file.getvalue()


def test_render_experiment_merges_plots_and_omits_plotted_values():
    text = render_to_text(
        "ok", make_measurement("$x^2$", (4, 2)), make_measurement("Its twin", (40, 20))
    )
    assert "o floor   x loss (x²)   + loss (Its twin)" in text and text.count("└") == 1
    assert "loss =" not in text and "step =" not in text


def test_render_experiment_lists_series_referenced_by_claim():
    assert "loss = (4, 2)" in render_to_text(
        "loss[-1] < 3", make_measurement("This statement", (4, 2))
    )


def test_render_experiment_separates_plots_with_different_x_values():
    assert (
        render_to_text(
            "ok", make_measurement("A", (4, 2)), make_measurement("B", (4, 2), steps=(1, 3))
        ).count("└")
        == 2
    )
