"""Small logs with the quirks of real ones."""

import json

BG_STATS = json.dumps(
    {
        "games": [
            {"id": 1, "name": "Lantern Moths"},
            {"id": 2, "name": "Fog", "cooperative": True},
        ],
        "players": [
            {"id": 1, "name": "Ann"},
            {"id": 2, "name": "Bo"},
            {"id": 3, "name": "Anonymous player", "isAnonymous": True},
        ],
        "userInfo": {"email": "someone@example.org"},
        "plays": [
            {
                "uuid": "7EA6623D-0000-4A0A-B385-4BE15135EDAD",
                "gameRefId": 1,
                "playDate": "2025-03-01 23:39:03",
                "durationMin": 34,
                "rounds": 3,
                "playerScores": [
                    {"playerRefId": 1, "score": "20+6.+3+", "winner": True, "startPosition": "2"},
                    {"playerRefId": 2, "score": "13.5", "winner": False, "startPosition": "1"},
                ],
            },
            {
                "uuid": "b",
                "gameRefId": 2,
                "playDate": "2025-03-02 10:00:00",
                "durationMin": 0,
                "usesTeams": True,
                "playerScores": [
                    {"playerRefId": 3, "score": None, "team": "0"},
                    {"playerRefId": 3, "score": "", "team": "0"},
                ],
            },
            {"uuid": "c", "gameRefId": 1, "playerScores": [{"playerRefId": 1}]},
        ],
    }
).encode()

BOARD_GAME_GEEK = b"""<?xml version="1.0" encoding="utf-8"?>
<plays total="104" page="1">
  <play id="7" date="2025-03-01" quantity="3" length="60" incomplete="0">
    <item name="Lantern Moths"/><comments>Close.</comments>
    <players>
      <player username="ann" name="" score="Decisive" win="1" startposition="Campaign"/>
      <player username="" name="Bo" score="18" win="0" color="red/blue"/>
    </players>
  </play>
  <play id="8" date="0000-00-00" quantity="1" length="0" incomplete="1"><item name="Fog"/></play>
</plays>"""

SPREADSHEET = b"""Date,Version,Players,Scores,Winner,Minutes,Rounds,Notes
2025-03-01,1.0,"Ann, Bo","12, 9",Ann,45,6,Slow start
2025-03-14,1.1,"Bo, Ann","7, 7",Bo & Ann,1h 5m,8,
"""
