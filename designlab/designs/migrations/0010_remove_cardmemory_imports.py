from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("designs", "0009_last_imports_as_bases")]

    operations = [migrations.RemoveField(model_name="cardmemory", name="imports")]
