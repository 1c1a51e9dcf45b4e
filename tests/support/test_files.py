import os
import stat

import pytest

from ordersql.support.files import written_whole


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    return path


def rewrite(path):
    with written_whole(path) as draft:
        draft.write_text("new")


def test_the_mode_is_kept(path):
    path.chmod(0o640)

    rewrite(path)

    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o640)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_the_owner_and_group_are_kept(path):
    os.chown(path, 1234, 5678)

    rewrite(path)

    assert (path.read_text(), path.stat().st_uid, path.stat().st_gid) == ("new", 1234, 5678)


def test_the_group_is_kept_by_a_user_who_cannot_keep_the_owner(path, monkeypatch):
    groups = []

    def chown(_, owner, group):
        if owner != -1:
            raise PermissionError
        groups.append(group)

    monkeypatch.setattr(os, "chown", chown)

    rewrite(path)

    assert (path.read_text(), groups) == ("new", [path.stat().st_gid])


def test_a_link_to_a_file_yet_to_be_made_is_followed(tmp_path):
    (link := tmp_path / "link.txt").symlink_to("target.txt")

    rewrite(link)

    assert link.is_symlink()
    assert (tmp_path / "target.txt").read_text() == "new"


def test_a_read_only_file_is_refused_and_no_draft_is_left(path):
    path.chmod(0o444)

    with pytest.raises(PermissionError, match="read-only"):
        rewrite(path)

    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
