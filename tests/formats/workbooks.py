"""Small workbooks for tests."""

import io
import zipfile

import openpyxl


def xlsx(adjust=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if adjust:
        adjust(workbook)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


def ods(rows_xml, before=""):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for prefix, part in {"o": "office", "t": "table", "x": "text", "s": "style"}.items()
    )
    table = f'{before}<t:table t:name="Cards">{rows_xml}</t:table>'
    return archive({"content.xml": f"<o:document-content {spaces}>{table}</o:document-content>"})
