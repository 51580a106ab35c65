"""A real Dask scheduler with worker processes, and an S3 server, all on the loopback interface."""

import hashlib
import os
import socket
import subprocess
import sys
from pathlib import Path

import distributed
import fsspec
import psutil
import pytest
from moto.server import ThreadedMotoServer
from PIL import Image
from support.clusters import dask, scheduler

import docsynth
from docsynth.dataset import locking, manifest
from docsynth.dataset.stores import store_at

TINY = ("generate", "--size", 96, "--shard-size", 4)


@pytest.fixture(scope="module", autouse=True)
def s3():
    """Every process of these tests knows this server alone, and has dummy credentials."""
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_"))]:
            patch.delenv(name)
        for name, value in {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
            "AWS_ACCESS_KEY_ID": "dummy",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "no_proxy": "127.0.0.1",
        }.items():
            patch.setenv(name, value)
        system = fsspec.filesystem("s3")
        system.mkdir("pages")
        yield system
        system.clear_instance_cache()
    server.stop()


def objects(s3, prefix):
    s3.invalidate_cache()
    return {
        name.removeprefix(f"{prefix}/"): hashlib.sha256(s3.cat_file(name)).hexdigest()
        for name in s3.find(prefix)
    }


def files(tree):
    return {name: sha256 for name, sha256 in tree.items() if sha256}


@pytest.fixture(scope="module")
def client(s3, tmp_path_factory, until):
    folder = tmp_path_factory.mktemp("cluster")
    with (
        scheduler(folder, until) as address,
        dask(folder, "worker", address, "--nworkers", 2, "--nthreads", 1, "--local-directory", folder),
        distributed.Client(address, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def cluster(client):
    client.wait_for_workers(2, timeout=120)
    return client.scheduler.address


@pytest.mark.slow
def test_a_worker_that_is_killed_changes_no_byte(command, client, cluster, start, until, tree):
    arguments = (*TINY, "--count", 240, "--shard-size", 20)
    worker = psutil.Process(next(iter(client.run(os.getpid).values())))
    run = start(*arguments, "--scheduler", cluster)
    until(lambda: run.poll() is not None or len(list(Path("data").glob("*.tar"))) >= 2)
    worker.kill()
    assert run.poll() is None
    error = run.communicate(timeout=120)[1]
    assert run.returncode == 0 and "240/240" in error
    command(*arguments, "--workers", 1, "--out", "local")
    assert tree("data") == tree("local")


@pytest.mark.slow
@pytest.mark.parametrize("storage", ["shards", "folder"])
def test_a_cluster_carries_on_in_a_bucket(command, cluster, s3, tree, storage):
    arguments, url = (*TINY, "--format", storage), f"s3://pages/{storage}"
    status, out, _ = command(*arguments, "--count", 6, "--workers", 1, "--out", url)
    assert status == 0 and f"are in {url}/train" in out
    assert command(*arguments, "--count", 10, "--scheduler", cluster, "--out", url)[0] == 0
    command(*arguments, "--count", 10, "--workers", 1)
    assert objects(s3, f"pages/{storage}") == files(tree("data"))
    assert [sample.files() for sample in docsynth.open(url)] == [s.files() for s in docsynth.open("data")]


def test_a_worker_with_other_assets_or_another_version_is_an_error(cluster, tmp_path, monkeypatch):
    (pictures := tmp_path / "pictures").mkdir()
    Image.new("RGB", (200, 200), "red").save(pictures / "a.png")
    generator = docsynth.Generator(size=96, pictures=pictures)
    assert docsynth.generate(generator, tmp_path / "same", 2, scheduler=cluster).complete
    Image.new("RGB", (200, 200), "blue").save(pictures / "b.png")
    with pytest.raises(docsynth.DocsynthError, match=r"worker tcp://127.* other assets \(pictures\)"):
        docsynth.generate(generator, tmp_path / "a", 2, scheduler=cluster)
    monkeypatch.setattr(manifest, "version", lambda package: "99")
    with pytest.raises(docsynth.DocsynthError, match=r"worker tcp://127.* docsynth-kit \S+, not 99"):
        docsynth.generate(docsynth.Generator(size=96), tmp_path / "b", 2, scheduler=cluster)
    assert not list(tmp_path.glob("[ab]/*.tar"))


def test_a_store_that_workers_do_not_share_is_an_error(cluster):
    with pytest.raises(docsynth.DocsynthError, match="does not see memory://private"):
        docsynth.generate(docsynth.Generator(size=96), "memory://private", 2, scheduler=cluster)


@pytest.mark.parametrize(
    "effect, message",
    [("Raise", "page 0 of split 'train', seed 7, failed"), ("Die", "2 workers died .* pages 0 to 2, seed 7")],
)
def test_a_job_that_always_fails_ends_in_an_error(cluster, trouble, tmp_path, effect, message):
    generator = docsynth.Generator(seed=7, size=96, settings=trouble(effect, 1))
    with pytest.raises(docsynth.DocsynthError, match=message):
        docsynth.generate(generator, tmp_path / "data", 3, scheduler=cluster)


@pytest.mark.slow
def test_a_cluster_without_workers_ends_in_an_error(command, tmp_path, until):
    with scheduler(tmp_path, until) as address:
        assert "no worker for 1 s" in command(*TINY, "--scheduler", address, "--wait", 1)[2]


def test_a_scheduler_that_does_not_answer_is_named(command, monkeypatch):
    monkeypatch.setattr("docsynth.parallel.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        status, _, error = command(*TINY, "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert status == 1 and "cannot reach a Dask scheduler" in error and not Path("data").exists()


@pytest.mark.slow
def test_a_bucket_is_verified_repaired_and_overwritten(command, s3):
    url, arguments = "s3://pages/set-1", (*TINY, "--count", 10, "--workers", 1)
    command(*arguments, "--out", url)
    before = objects(s3, "pages/set-1")
    s3.pipe_file(f"{url}/train-000001.tar", s3.cat_file(f"{url}/train-000001.tar")[:-1024])
    s3.rm_file(f"{url}/train-000002.tar")
    with pytest.raises(docsynth.DocsynthError, match=r"train-000001\.tar is damaged"):
        docsynth.open(url)[4]
    out = command("verify", url)[1]
    assert f"{url}/train-000001.tar is damaged" in out and f"{url}/train-000002.tar: No such file" in out
    assert command("verify", url, "--repair", "--workers", 1)[0] == 0
    assert objects(s3, "pages/set-1") == before
    s3.pipe_file(f"{url}/notes.txt", b"mine")
    assert command(*arguments, "--out", url, "--count", 2, "--overwrite")[0] == 0
    assert objects(s3, "pages/set-1").keys() == {"manifest.json", "notes.txt", "train-000000.tar"}


@pytest.mark.slow
def test_a_live_run_keeps_a_bucket_and_a_dead_one_does_not(command, s3, monkeypatch):
    monkeypatch.setattr(locking, "LEASE_SECONDS", 2)
    arguments = (*TINY, "--count", 2, "--workers", 1, "--out", url := "s3://pages/leased")
    with locking.claimed(store_at(url)) as claim:
        assert "another run is writing" in command(*arguments)[2]
    s3.pipe_file(f"{url}/.docsynth-run", claim.token)  # as a killed run leaves it
    claim.check()
    assert command(*arguments)[0] == 0
    assert objects(s3, "pages/leased").keys() == {"manifest.json", "train-000000.tar"}
    with pytest.raises(docsynth.DocsynthError, match="taken over"):
        claim.check()


def test_of_two_runs_that_start_at_once_one_gets_the_bucket(s3):
    (bucket := store_at("s3://pages/race")).create("claim", b"first")
    with pytest.raises(FileExistsError):
        bucket.create("claim", b"second")
    assert bucket.read("claim") == b"first"


def test_a_run_that_was_taken_over_publishes_nothing(s3):
    class Ousted(docsynth.Generator):
        def decide(self, index):
            s3.pipe_file("pages/ousted/.docsynth-run", b"another")
            return super().decide(index)

    with pytest.raises(docsynth.DocsynthError, match="taken over"):
        docsynth.generate(Ousted(size=96), "s3://pages/ousted", 2, workers=1)
    assert objects(s3, "pages/ousted").keys() == {"manifest.json", ".docsynth-run"}


@pytest.mark.parametrize(
    "url, message", [("s3://nowhere/a", "No such file or bucket"), ("s4://a/b", "not known")]
)
def test_a_wrong_url_gets_one_line(command, url, message):
    status, _, error = command(*TINY, "--out", url)
    assert status == 1 and error.count("\n") == 1 and url in error and message in error


@pytest.mark.slow
def test_training_reads_a_bucket_and_refuses_a_cut_shard(command, s3):
    command(*TINY, "--count", 8, "--workers", 1, "--out", url := "s3://pages/training")
    s3.copy("pages/training/", "pages/cut/", recursive=True)
    s3.pipe_file("pages/cut/train-000001.tar", s3.cat_file(f"{url}/train-000001.tar")[:-1024])
    with pytest.raises(docsynth.DocsynthError, match=r"train-000001\.tar is damaged"):
        list(docsynth.open("s3://pages/cut"))
    options = ["--steps=2", "--workers=1", "--threads=1", "--out=run", f"--validation={url}"]
    subprocess.run([sys.executable, "-m", "docsynth_models.cli.train", url, *options], check=True)
    assert url in Path("run/model.json").read_text()
