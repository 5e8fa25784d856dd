from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("playtests", "0001_initial")]

    operations = [
        migrations.AddField("playtest", "seat_order_known", models.BooleanField(default=False)),
        migrations.AddField("seat", "bot_moves", models.PositiveIntegerField(default=0)),
    ]
