from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("designs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="version", name="is_main", field=models.BooleanField(default=False)
        ),
    ]
