"""Read a response as a person or a spreadsheet would."""

import csv
import html
import io
import json
import re


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def chart_of(response):
    return json.loads(re.search(r'application/json">(.*?)</script>', response.text)[1])
