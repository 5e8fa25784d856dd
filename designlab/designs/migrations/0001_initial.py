import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import designlab.accounts.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("binned_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("label", models.CharField(blank=True, max_length=40)),
                ("label_key", models.TextField(blank=True, editable=False)),
                ("is_draft", models.BooleanField(default=True)),
                ("date", models.DateField(blank=True, null=True)),
                ("change_note", models.TextField(blank=True)),
                ("wording_only", models.BooleanField(default=False)),
                ("target_measure", models.CharField(blank=True, max_length=60)),
                ("fills_parent", models.BooleanField(default=False)),
                (
                    "seal",
                    models.CharField(
                        blank=True,
                        choices=[("played", "Played"), ("shared", "Shared")],
                        max_length=20,
                    ),
                ),
                ("edited_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="children",
                        to="designs.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("binned_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("aliases", models.CharField(blank=True, max_length=500)),
                ("pitch", models.TextField(blank=True)),
                ("credit", models.TextField(blank=True)),
                ("goals", models.TextField(blank=True)),
                ("inspired_by", models.TextField(blank=True)),
                ("next_step", models.CharField(blank=True, max_length=500)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("idea", "Idea"),
                            ("prototype", "Prototype"),
                            ("testing", "In testing"),
                            ("stable", "Stable"),
                            ("released", "Released"),
                            ("shelved", "Shelved"),
                            ("discarded", "Discarded"),
                            ("unknown", "Unknown"),
                        ],
                        default="idea",
                        max_length=20,
                    ),
                ),
                ("is_reference", models.BooleanField(default=False)),
                ("is_sample", models.BooleanField(default=False)),
                ("is_example", models.BooleanField(default=False)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("private", "Only the team"),
                            ("link", "Anyone with the link"),
                            ("public", "Anyone who can reach this site"),
                        ],
                        default="private",
                        max_length=20,
                    ),
                ),
                (
                    "share_token",
                    models.CharField(
                        default=designlab.accounts.tokens.new_token, max_length=40, unique=True
                    ),
                ),
                (
                    "copied_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="copies",
                        to="designs.game",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CardMemory",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="card_memory",
                        serialize=False,
                        to="designs.version",
                    ),
                ),
                ("imports", models.TextField(blank=True)),
                ("undo", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="VersionContent",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="stored_content",
                        serialize=False,
                        to="designs.version",
                    ),
                ),
                ("document", models.TextField(default="{}")),
            ],
        ),
        migrations.CreateModel(
            name="CardUpload",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("file_name", models.CharField(blank=True, max_length=255)),
                ("data", models.BinaryField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card_uploads",
                        to="designs.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FormerLabel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label_key", models.TextField()),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_labels",
                        to="designs.version",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="version",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="versions",
                to="designs.game",
            ),
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("key", models.CharField(db_index=True, max_length=60)),
                ("name", models.CharField(max_length=200)),
                ("credit", models.CharField(blank=True, max_length=500)),
                ("width", models.PositiveIntegerField(null=True)),
                ("height", models.PositiveIntegerField(null=True)),
                (
                    "uploader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="attachments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="designs.game",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("viewer", "Viewer"), ("editor", "Editor"), ("owner", "Owner")],
                        max_length=20,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="designs.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TeamInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("viewer", "Viewer"), ("editor", "Editor"), ("owner", "Owner")],
                        max_length=20,
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=designlab.accounts.tokens.new_token, max_length=40, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="designs.game",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                models.F("game"),
                models.F("label_key"),
                condition=models.Q(("binned_at", None), models.Q(("label_key", ""), _negated=True)),
                name="one_label_per_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                models.F("game"), models.F("user"), name="one_role_per_game"
            ),
        ),
    ]
