"""A program written against the release's library keeps working. Additions are allowed."""

import pkgutil

import pytest
from release import describe
from release.record import load

PINS = load("library")


def is_optional(parameter):
    return "=" in parameter or parameter.startswith("*")


def assert_takes_the_same_calls(old, new):
    """Each parameter keeps its name, place and default. A required one may gain a default."""
    old_parameters = old["positional"] + old["keyword"]
    by_name = {text.split("=")[0]: text for text in new["positional"] + new["keyword"]}
    old_order = [text.split("=")[0] for text in old["positional"]]
    new_order = [text.split("=")[0] for text in new["positional"]]
    assert new_order[: len(old_order)] == old_order
    for text in old_parameters:
        kept = by_name.pop(text.split("=")[0], None)
        assert kept, f"{text} is gone"
        if is_optional(text):
            has_more_fields = text.endswith(")") and kept.startswith(f"{text[:-1]}, ")
            assert kept == text or has_more_fields  # as a default such as `Technique()` may
    assert [added for added in by_name.values() if not is_optional(added)] == []


def assert_keeps_members(old, new):
    assert sorted(old.keys() - new.keys()) == []
    for name, parameters in old.items():
        if parameters is None:
            assert new[name] is None, f"{name} has become a method"
        else:
            assert_takes_the_same_calls(parameters, new[name])


@pytest.mark.parametrize("name", PINS["names"])
def test_a_public_name_is_kept(name):
    module_name, _, short_name = name.rpartition(".")
    assert short_name in describe.public_names(module_name)
    old = PINS["names"][name]
    new = describe.definition(pkgutil.resolve_name(f"{module_name}:{short_name}"))
    assert new.get("value") == old.get("value")
    assert set(new.get("bases", ())) >= set(old.get("bases", ()))
    if "parameters" in old:
        assert_takes_the_same_calls(old["parameters"], new["parameters"])
    assert_keeps_members(old.get("members", {}), new.get("members", {}))


@pytest.fixture(scope="module")
def samples():
    return describe.sample_results()


@pytest.mark.parametrize("name", PINS["results"])
def test_a_result_is_read_as_before(name, samples):
    old = PINS["results"][name]
    new = describe.result(samples[name])
    assert_keeps_members(old["members"], new["members"])
    if name == "progress of take_census":
        assert list(samples[name]) == [getattr(samples[name], field) for field in old["order"]]
        return  # every search sends one kind of `Progress`, which is built in `solve`'s order
    assert new["order"][: len(old["order"])] == old["order"]
    if old["unpacks_to"]:
        assert new["unpacks_to"] == old["unpacks_to"]


@pytest.mark.parametrize(
    "changed",
    [
        lambda shape: 0,
        lambda shape, seed=1: 0,
        lambda shape, *, seed=0: 0,
        lambda board, seed=0: 0,
        lambda shape, stop=None, seed=0: 0,
        lambda shape, seed=0, *, stop: 0,
    ],
)
def test_the_comparison_notices_a_break(changed):
    old = describe.parameters(lambda shape, seed=0: 0)
    assert_takes_the_same_calls(old, describe.parameters(lambda shape, seed=0, stop=None: 0))
    with pytest.raises(AssertionError):
        assert_takes_the_same_calls(old, describe.parameters(changed))
