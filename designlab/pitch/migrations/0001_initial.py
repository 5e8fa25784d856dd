import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("designs", "0011_covers_and_box_facts"),
        ("playtests", "0007_reviews_for_a_group"),
    ]

    operations = [
        migrations.CreateModel(
            name="CoverHand",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="cover_hand",
                        serialize=False,
                        to="designs.version",
                    ),
                ),
                ("document", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="PitchPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(blank=True, db_index=True, max_length=40)),
                ("description", models.TextField(blank=True, max_length=1200)),
                ("contact", models.TextField(blank=True, max_length=300)),
                ("other_components", models.TextField(blank=True, max_length=300)),
                ("lists_left_out", models.JSONField(blank=True, default=list)),
                ("offers_rules", models.BooleanField(default=False)),
                ("offers_cards", models.BooleanField(default=False)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pitch_page",
                        to="designs.game",
                    ),
                ),
                (
                    "quotes",
                    models.ManyToManyField(
                        blank=True, related_name="pitch_pages", to="playtests.answer"
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="designs.version",
                    ),
                ),
            ],
        ),
    ]
