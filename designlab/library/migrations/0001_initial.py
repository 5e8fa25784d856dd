import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("designs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LoadedSample",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("folder", models.CharField(max_length=300, unique=True)),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="loaded_sample",
                        to="designs.game",
                    ),
                ),
            ],
        ),
    ]
