from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("playtests", "0006_imports")]

    operations = [
        migrations.AddField("response", "group_key", models.UUIDField(blank=True, null=True)),
        migrations.AddField("response", "group_name", models.CharField(blank=True, max_length=100)),
    ]
