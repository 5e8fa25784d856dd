from designlab.tables.log import appending
from designlab.tables.starting import begin, open_table
from games.engine import TABLE, installed


def begun_table(game, version):
    sheet = installed().plugins["sheet"]
    table = open_table(game, version, sheet, mode=next(iter(sheet.modes)), seats=2)
    begin(table)
    return table


def finished_table(game, version):
    table = begun_table(game, version)
    with appending(table) as play:
        play.end(TABLE, [0])
    return table
