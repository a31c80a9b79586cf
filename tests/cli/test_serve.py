import socket

import pytest

from offermap.dashboard.session.opening import FIRST_FILE, sample_analysis


def test_a_busy_port_is_refused(run_offermap):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        code, _, errors = run_offermap("--port", busy.getsockname()[1])
    assert code == 2 and "Choose another with --port" in errors


def test_an_impossible_port_is_refused(run_offermap):
    code, _, errors = run_offermap("serve", "--port", 70000)
    assert code == 2 and "no port 70000" in errors


@pytest.mark.parametrize("name", ["missing.csv", "missing.offermap"])
def test_a_bad_file_is_refused_before_serving(run_offermap, monkeypatch, tmp_path, name):
    monkeypatch.setenv(FIRST_FILE, "")  # so that it is restored afterwards
    sample_analysis.cache_clear()
    code, _, errors = run_offermap(tmp_path / name)
    assert code == 2 and name in errors
