import pytest

from clozecortex import InputError, report

CELL = (
    "cut = 0.5\nn = 3\nloud = False\nlabel = ''\nwindow = 0\ndelays: list[int] = []\nout_dir = 'r'"
)


def in_kernel(**given):
    """As papermill leaves a kernel: the defaults, and then a cell that overwrites them."""
    injected = "# Parameters\n" + "\n".join(f"{name} = {value!r}" for name, value in given.items())
    variables = {"In": ["", CELL, injected]}
    exec(f"{CELL}\n{injected}", variables)
    return variables


def test_a_value_takes_the_type_of_its_default_and_a_second_call_changes_nothing():
    variables = in_kernel(cut="-1", n="-4", loud="yes", label=7, delays="1-3", out_dir="x")
    variables["In"].append("gap = 3")  # a later cell, whose names are no parameters
    variables["gap"] = later = object()
    for _ in range(2):
        report.check_parameters(variables)
        found = [variables[name] for name in ("cut", "n", "loud", "label", "window", "delays")]
        assert repr(found) == "[-1.0, -4, True, '7', 0, [1, 2, 3]]"
    assert variables["gap"] is later


@pytest.mark.parametrize(
    "given", [{"n": 2.5}, {"cut": "half"}, {"loud": 2}, {"label": 1.10}, {"delays": "3-1"}]
)
def test_a_wrong_value_is_refused_by_name(given):
    with pytest.raises(InputError, match=f"parameter {next(iter(given))} "):
        report.check_parameters(in_kernel(**given))


def test_a_script_and_a_notebook_with_no_results_are_checked_too():
    script = {"__name__": "__main__", "stories": ["a", "b"], "report": report}
    playground = {"In": ["", "window = 0", "import os"], "window": "64"}
    for variables in script, playground:
        report.check_parameters(variables)
    assert (script["stories"], playground["window"]) == (["a", "b"], 64)


def test_a_name_means_nothing_to_the_check():
    cell = "gap = 0.5\nsubjects = 3\nout_dir = 'r'"
    variables = {"In": [cell], "gap": "0.25", "subjects": "4", "out_dir": "r"}
    report.check_parameters(variables)
    assert (variables["gap"], variables["subjects"]) == (0.25, 4)


def test_a_blank_means_the_default_and_the_notebook_sets_the_least_value():
    variables = in_kernel(n=None, delays=None, label=None)
    report.check_parameters(variables)
    assert [variables[name] for name in ("n", "delays", "label")] == [3, [], ""]
    with pytest.raises(InputError, match="parameter n "):
        report.check_parameters(in_kernel(n=1), minimum={"n": 2})
