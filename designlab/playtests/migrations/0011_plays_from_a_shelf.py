from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("playtests", "0010_remove_response_sending")]

    operations = [
        migrations.AddField("playtest", "group_key", models.UUIDField(blank=True, null=True)),
    ]
