import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("designs", "0010_remove_cardmemory_imports"),
        ("simulations", "0003_carry_on_queued_games"),
    ]

    operations = [
        migrations.CreateModel(
            name="BalanceRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("snapshot", models.TextField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("players", models.PositiveSmallIntegerField()),
                ("title", models.TextField(blank=True)),
                ("knob", models.TextField(blank=True)),
                ("aim", models.TextField(blank=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("stopped", "Stopped"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("evidence", models.TextField(default="{}")),
                ("turns", models.PositiveIntegerField(default=0)),
                ("progress", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("looked_at", models.DateTimeField(null=True)),
                (
                    "taken_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="designs.version",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="balance_runs",
                        to="designs.version",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["state", "looked_at"], name="playing_balance_runs")
                ],
            },
        ),
    ]
