<layout><window title="{thing.name}"><label text="Rung {thing.rung} times"/></window></layout>
