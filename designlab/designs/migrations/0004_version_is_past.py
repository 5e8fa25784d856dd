from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("designs", "0003_mark_main_lines")]

    operations = [
        migrations.AddField(
            model_name="version", name="is_past", field=models.BooleanField(default=False)
        ),
    ]
