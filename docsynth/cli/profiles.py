"""`docsynth profiles`."""

import click


@click.command()
@click.argument("name", required=False)
def profiles(name: str | None) -> None:
    """List the bundled profiles, or print one as a starting point for your own."""
    from docsynth.profile.sources import bundled_profiles, profile_text, summary

    if name is not None:
        click.echo(profile_text(name).encode(), nl=False)  # UTF-8, whatever the terminal's encoding
        return
    names = [*bundled_profiles(), "defaults"]
    for profile in names:
        click.echo(f"{profile:{max(map(len, names))}}  {summary(profile)}")
    click.echo("\nStart your own: docsynth profiles slides > mine.toml")
