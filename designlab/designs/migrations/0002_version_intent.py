from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("designs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="version",
            name="fills_parent",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="version",
            name="target_measure",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="version",
            name="wording_only",
            field=models.BooleanField(default=False),
        ),
    ]
