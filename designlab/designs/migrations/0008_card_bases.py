import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("designs", "0007_invitation_inviter_and_ending"),
    ]

    operations = [
        migrations.CreateModel(
            name="CardImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(blank=True, max_length=255)),
                ("document", models.TextField()),
                ("is_undone", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card_imports",
                        to="designs.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CardBase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("list_key", models.CharField(max_length=255)),
                ("is_download", models.BooleanField(default=False)),
                ("file_name", models.CharField(blank=True, max_length=255)),
                ("mark", models.CharField(blank=True, max_length=20)),
                ("naming", models.JSONField(default=list)),
                ("follows", models.JSONField(default=list)),
                ("document", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card_bases",
                        to="designs.version",
                    ),
                ),
                (
                    "card_import",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bases",
                        to="designs.cardimport",
                    ),
                ),
            ],
        ),
    ]
