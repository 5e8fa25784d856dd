from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("designs", "0006_column_renames"),
        ("simulations", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="chunk",
            name="end_game",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="chunk",
            name="held_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="chunk",
            name="next_game",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="chunk",
            name="tally",
            field=models.TextField(blank=True),
        ),
        migrations.AddIndex(
            model_name="simulation",
            index=models.Index(
                condition=models.Q(("error", ""), ("result", "")),
                fields=["version"],
                name="running_simulations",
            ),
        ),
    ]
