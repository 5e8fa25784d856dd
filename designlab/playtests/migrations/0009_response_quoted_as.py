from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("playtests", "0008_imports_of_replies"),
    ]

    operations = [
        migrations.AddField(
            model_name="response",
            name="quoted_as",
            field=models.CharField(blank=True, max_length=100),
        ),
    ]
