import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("designs", "0006_column_renames"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="teaminvitation",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[("used", "Used"), ("withdrawn", "Withdrawn"), ("lapsed", "Lapsed")],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="teaminvitation",
            name="inviter",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
