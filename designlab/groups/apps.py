from django.apps import AppConfig


class GroupsConfig(AppConfig):
    name = "designlab.groups"

    def ready(self) -> None:
        from designlab.designs.other_readers import WAYS_IN
        from designlab.groups.shelf import ways_into

        WAYS_IN.append(ways_into)
