"""A made-up customer list as an office keeps it, and next month's as another system exports it."""

import csv
import math
import random
from datetime import date, timedelta

import xlsxwriter

_REMARKS = ["asked about invoice", "changed address", "happy with service", "router replaced", "paid late"]


def customers(count, first):
    draw = random.Random(first)
    for number in range(first, first + count):
        calls, is_angry = int(draw.expovariate(0.7)), draw.random() < 0.1
        joined, plan = date(2019, 1, 1) + timedelta(draw.randrange(1800)), draw.choice(["Basic", "Plus", "Firma"])
        has_left = draw.random() < 1 / (1 + math.exp(5.5 - 0.7 * calls - 4 * is_angry))
        note = f"{' and '.join(draw.sample(_REMARKS, 2))}{', threatens to cancel' * is_angry} on day {number % 300}"
        yield {
            "Customer no": f"{number:06}",
            "Joined": joined,
            "Region": draw.choice(["Nord", "Süd", "West"] * 6 + ["süd", "Nord "]),
            "Plan": plan,
            "Monthly fee": None if draw.random() < 0.04 else round(draw.uniform(15, 1500), 2),
            "Discount": draw.choice([0, 0.05, 0.25]),
            "Support calls": calls,
            "Postcode": draw.choice(["01067", "10115", "04109"]),
            "Churned": int(has_left),
            "Last note": note if draw.random() < 0.9 else None,
            "Cancelled on": joined + timedelta(400) if has_left else None,
        }


def this_month():
    """With a slip of the hand, and ten rows pasted twice."""
    rows = list(customers(600, 1))
    rows[7]["Monthly fee"] = 99999
    return rows + rows[100:110]


def next_month():
    rows = list(customers(120, 5000))
    for row in rows[::20]:
        row["Plan"] = "Family"
    for row in rows[::30]:
        row["Support calls"] = None
    return [{name: cell for name, cell in row.items() if name != "Cancelled on"} for row in rows]


def write_workbook(path, rows):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd.mm.yyyy"}) as book:
        sheet = book.add_worksheet("Customers")
        sheet.merge_range("A1:F1", "Churn, March 2024")
        sheet.write_row(2, 0, list(rows[0]))
        sheet.set_column(4, 4, 12, book.add_format({"num_format": '#,##0.00 "€"'}))
        sheet.set_column(5, 5, 12, book.add_format({"num_format": "0%"}))
        for place, row in enumerate(rows, 3):
            sheet.write_row(place, 0, list((row | {"Monthly fee": row["Monthly fee"] or "n/a"}).values()))
        sheet.write_row(len(rows) + 4, 0, ["Total", None, None, None, sum(row["Monthly fee"] or 0 for row in rows)])
    return path


def write_european(path, rows, dates="%d.%m.%Y"):
    def text(name, cell):
        if isinstance(cell, date):
            return cell.strftime(dates)
        if name == "Monthly fee" and cell:
            return f"{cell:,.2f} €".translate(str.maketrans(",.", ".,"))
        return f"{cell:.0%}" if name == "Discount" else cell

    with path.open("w", encoding="cp1252", newline="") as file:
        lines = [[text(name, cell) for name, cell in row.items()] for row in rows]
        csv.writer(file, delimiter=";").writerows([rows[0], *lines])
    return path


def write_as_exported(path, rows):
    """Columns in another order, one renamed, American dates, and postcodes without their zeros."""
    renamed = {"Support calls": "Calls to support"}
    lines = [(row | {"Postcode": int(row["Postcode"])}).items() for row in rows]
    return write_european(path, [{renamed.get(n, n): c for n, c in reversed(line)} for line in lines], "%m/%d/%Y")


def write_tidy(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        tidy = (row | {"Region": row["Region"].strip().title(), "Discount": 100 * row["Discount"]} for row in rows)
        csv.writer(file).writerows([rows[0], *(row.values() for row in tidy)])
    return path
