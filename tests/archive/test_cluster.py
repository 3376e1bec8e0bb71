"""A real Dask cluster of two worker processes, on loopback."""

import socket
from pathlib import Path

import psutil
import pytest

from micnn.archive import chunks

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")


@pytest.fixture
def client(tmp_path_factory):
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_cluster_writes_what_one_process_does_also_when_a_worker_is_killed(micnn, articles, client, monkeypatch):
    def count_loads(dask_worker):
        import os

        from micnn import analyzer

        load, dask_worker.loads = analyzer.load_model, []
        analyzer.load_model = lambda folder: dask_worker.loads.append(folder) or load(folder)
        return os.getpid()

    def chunks_with_a_kill(rows):
        for number, chunk in enumerate(chunks.in_chunks(rows)):
            if number == 20:
                victim.kill()
            yield chunk

    articles(400).assign(year=lambda table: 2000 + table.index % 4).to_parquet("archive", partition_cols=["year"])
    monkeypatch.setattr(chunks, "_CHUNK_CHARACTERS", 10_000)
    on_cluster = ("archive", "--detect-only", "--scheduler", client.scheduler.address, "-o")
    micnn("archive", "--detect-only", "-o", "alone.jsonl")
    expected = Path("alone.jsonl").read_bytes()
    assert expected.count(b"\n") == 400

    victim = psutil.Process(min(client.run(count_loads).values()))
    assert micnn(*on_cluster, "cluster.jsonl")[0] == 0
    assert Path("cluster.jsonl").read_bytes() == expected
    assert list(client.run(lambda dask_worker: len(dask_worker.loads)).values()) == [1, 1]

    monkeypatch.setattr("micnn.archive.cluster.in_chunks", chunks_with_a_kill)
    assert micnn(*on_cluster, "killed.jsonl")[0] == 0
    assert Path("killed.jsonl").read_bytes() == expected
    assert not victim.is_running()


def test_a_missing_scheduler_is_explained(micnn, articles, monkeypatch):
    monkeypatch.setattr("micnn.archive.cluster._CONNECT_SECONDS", 0.2)
    articles(2).to_parquet("a.parquet")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        code, _, messages = micnn("a.parquet", "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert code == 1 and "No Dask scheduler answers" in messages
