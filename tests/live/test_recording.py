"""The frames that the static site keeps of a panel."""

import pytest

from lecture_lib import Choice, Panel, Steps
from lecture_lib.live.recording import site_frames
from lecture_lib.panels.dual import drop_points
from lecture_lib.panels.kernel_logistic import four_models


def run_of(last_step):
    return Panel("A run", lambda figure: lambda step: "", step=Steps(lambda: last_step))


@pytest.mark.parametrize("last_step", [0, 1, 37, 100])
def test_the_site_has_every_step_of_a_short_run(last_step):
    panel = site_frames(run_of(last_step).painter)
    assert [int(frame["value"]) for frame in panel["frames"]] == list(range(last_step + 1))


def test_a_long_run_keeps_its_first_steps_and_its_last_one_and_says_so():
    panel = site_frames(run_of(5000).painter)
    steps = [int(frame["value"]) for frame in panel["frames"]]
    assert steps[:51] == list(range(51)) and steps[-1] == 5000 and len(steps) == 101


def test_the_vote_on_the_loss_and_the_kernel_has_all_four_models():
    panel = site_frames(four_models().painter)
    recorded = [(frame["position"], frame["choices"]["kernel"]) for frame in panel["frames"]]
    assert recorded == [("hinge", "linear"), ("hinge", "RBF"), ("logistic", "linear"), ("logistic", "RBF")]
    assert len({frame["picture"] for frame in panel["frames"]}) == 4 and not panel["fixed"]


def test_the_vote_on_removing_points_has_each_choice():
    panel = site_frames(drop_points().painter)
    assert [frame["position"] for frame in panel["frames"]] == ["none", "α = 0", "α > 0"]


def test_of_choices_with_too_many_combinations_only_the_first_is_recorded():
    many = Panel(
        "Many", lambda figure: lambda: "", few=Choice(list("ab")), many=Choice(list("abcdefghijklm"))
    )
    panel = site_frames(many.painter)
    assert (len(panel["frames"]), panel["others"], panel["fixed"]) == (2, [], ["many = a"])
