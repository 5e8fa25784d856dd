"""Feedback as it arrives."""

OWN_QUESTION = "Thinking back over the whole evening, which of the lanterns did you use, and why?"
GOOGLE_FORMS = f"""\
"Marca temporal","Username","Name","Was it fun? (1-5)","Would you play again?","{OWN_QUESTION}"
"2025/03/01 1:09:45 AM GMT+5:30","ann@example.org","Ann","4","Yes","Red;Blue"
"2025/03/02 12:10:00 PM GMT+5:30","bo@example.org","","I really enjoyed it","","3"
""".encode()

CLASSROOM = """\
Name: Ann
1. Was it fun?
Yes, I loved it.
2. What were the player interactions? Mostly bluffing.
3. How long did it take to learn?
About ten minutes.
4. What was the most frustrating moment or aspect of what you just played?
Two things:
1. The wait
2. Why so many cards?
5. What was your favorite moment or aspect of what you just played?
The last bet.
6. Was there anything you wanted to do that you couldn\u2019t?
I wanted to undo a bet
7. If you had a magic wand to wave, and you could change, add, or remove anything, what would it be?
More lanterns.
8. Is this a game you would play again? Yes _____ No ______ Why?
Yes, with more players
9. Analyze the game using the 3 act structure.
Slow, tense, sudden.
10. What are the collaborative and or competitive aspects of the game?
We raced.
11. What is the game\u2019s metaphor and which of the game\u2019s mechanics standout?
Moths to a flame.
12. What should the box cost?
10
"""
