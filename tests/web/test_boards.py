import json
import re
import shutil

import pytest

import paperhouse

from .conftest import serving, write_records
from .reading import words


@pytest.fixture(scope="module")
def boards(example_home, tmp_path_factory):
    """The examples, and a board of FIDs in three spellings, with one score far outside it."""
    folder = tmp_path_factory.mktemp("boards")
    home = shutil.copytree(example_home, folder / "home")
    results = [
        ("2025-01-10", "ImageNet 256x256", 2.4),
        ("2025-01-20", "ImageNet-256", 2.1),
        ("2025-03-05", "ImageNet", 2.2),
        ("2025-04-01", "ImageNet-256", 1.9),
        ("2025-04-02", "ImageNet", 2.3),
        ("2025-04-03", "ImageNet", 0.2),
    ]
    papers = [
        {
            "published": day,
            "abstract": f"We propose PixelLoom{number}, a model for image generation that weaves"
            f" {number + 2} threads. PixelLoom{number} achieves an FID of {value} on {dataset}.",
        }
        for number, (day, dataset, value) in enumerate(results)
    ]
    write_records(folder / "looms" / "looms.jsonl", papers)
    paperhouse.run([folder / "looms"], home=home)
    with serving(home) as client:
        yield client


def test_a_board_says_which_way_is_better_and_marks_each_score(boards):
    page = boards.get("/boards/imagenet:fid")
    assert "ImageNet, FID image generation Lower is better 5 papers" in words(page)
    assert "Without a place until reviewed 0.2 by PixelLoom5" in words(page)
    assert "1 2025 1.9 PixelLoom3 256×256" in words(page)
    assert "Waits for a review far better than the other scores on its board" in words(page)
    marked = re.findall(r'<mark class="claim">(.*?)</mark>', page.text)
    assert marked == ["1.9", "2.1", "2.2", "2.3", "2.4", "0.2"]
    assert 'href="/entities/method%3Apixelloom3"' in page.text
    assert re.search(r'href="/papers/\w+">PixelLoom3</a>', page.text)
    assert "far better than the other scores" in words(boards.get("/review?what=claim"))


def test_a_boards_chart_has_the_best_score_so_far_and_follows_the_setting(boards):
    def chart(address):
        data = json.loads(re.search(r'json">(.*?)</script>', boards.get(address).text)[1])
        return data["labels"], *(series["values"] for series in data["series"])

    months = ["2025-01", "2025-02", "2025-03", "2025-04"]
    assert chart("/boards/imagenet:fid") == (months, [2.1, 2.1, 2.1, 1.9], [2.1, None, 2.2, 1.9])
    assert chart("/boards/imagenet:fid?setting=256×256")[2] == [2.1, None, None, 1.9]


def test_data_sets_methods_and_the_list_lead_to_a_board(boards):
    for address in (
        "/entities/dataset:imagenet256?view=leaderboard",
        "/entities/dataset:imagenet?view=leaderboard&metric=FIDs",
        "/entities/method:pixelloom3?view=leaderboard",
        "/boards?q=Image-Net+fid",
        "/boards?task=task:image-generation",
    ):
        assert 'href="/boards/imagenet%3Afid"' in boards.get(address).text, address
    assert "No leaderboard matches" in words(boards.get("/boards?q=imagenet+bleu"))
    assert boards.get("/boards/imagenet:bleu").status_code == 404
