from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("printshop", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="printjob",
            name="audience",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="printjob",
            name="sides",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
