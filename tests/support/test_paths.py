import pytest

from ordersql.errors import InputError
from ordersql.support.paths import user_path


def test_the_home_folder_and_links_are_followed(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "link").symlink_to("new/file")

    assert user_path("~/link") == tmp_path.resolve() / "new" / "file"


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("~nobody1/x", "home folder"),
        ("a\0b", "null"),
        ("caf\udce9", "not UTF-8"),
        ("x" * 5000, "too long"),
        ("loop/x", "symbolic links"),
        ("file/x", "Not a directory"),
        ("", "not a path"),
        (3, "not a path"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_an_unusable_path_is_refused_with_the_reason(tmp_path, monkeypatch, value, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "file").touch()

    with pytest.raises(InputError, match=message):
        user_path(value)
