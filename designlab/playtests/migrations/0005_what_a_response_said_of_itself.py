from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("playtests", "0004_erased_names")]

    operations = [
        migrations.AddField("response", "gave_name", models.BooleanField(default=False)),
        migrations.AddField(
            "response", "seat_number", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField("response", "sending", models.UUIDField(null=True)),
    ]
