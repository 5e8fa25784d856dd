import django.db.models.deletion
from django.db import migrations, models

import designlab.accounts.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("designs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PrintJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=designlab.accounts.tokens.new_token, max_length=40, unique=True
                    ),
                ),
                ("order", models.TextField()),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("by_team", models.BooleanField()),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("done", "Done"), ("failed", "Failed")],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("touched_at", models.DateTimeField(auto_now=True)),
                ("file_name", models.CharField(max_length=200)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("copies", models.PositiveIntegerField(default=0)),
                ("pages", models.PositiveIntegerField(default=0)),
                ("notices", models.JSONField(default=list)),
                (
                    "since",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="designs.version",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="print_jobs",
                        to="designs.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PrintSetup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("document", models.TextField(default="{}")),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="print_setup",
                        to="designs.game",
                    ),
                ),
            ],
        ),
    ]
