"""Roles, the allow list, sanctions, regions and the audit log, as moderators and players meet them."""

import json

import farvox
import pytest

from harness import wait_until

CELL = (2, 2000, 0)


def refusal(verb, *arguments, **options):
    with pytest.raises(farvox.Refused) as caught:
        verb(*arguments, **options)
    return caught.value


def ending_of(bot):
    with pytest.raises(ConnectionError) as lost:
        wait_until(lambda: bot.position is None, "the connection to end")
    return lost.value


def test_a_role_takes_effect_at_once_and_is_kept(stage, join):
    guest = join(stage.restart(default_role="visitor"), "guest")
    assert refusal(guest.place, CELL, "brick").reason == "not_allowed"
    guest.say("may I build?")

    stage.ctl("role", "guest", "builder")
    guest.place(CELL, "brick")
    assert "moderators" in str(refusal(guest.command, "bans"))

    stage.ctl("role", "GUEST", "moderator")
    guest = join(stage.restart(), "guest")
    assert guest.command("bans") == "nobody is banned or muted"
    assert "admins" in str(refusal(guest.command, "role guest admin"))


def test_staff_cannot_act_on_their_equals_or_betters(stage, join, tmp_path):
    stage.restart(admins=farvox.public_key(tmp_path / "owner"))
    owner, first, _ = (join(stage, name) for name in ("owner", "first", "second"))
    owner.command("role first moderator")
    owner.command("role second moderator")

    for line in ("kick second", "ban owner forever", f"mute {owner.public_key} 1h", "unmute first"):
        assert "not below yours" in str(refusal(first.command, line))
    for line in ("tp owner 0 3000 0", "rollback OWNER 1h confirm"):
        assert "above yours" in str(refusal(first.command, line))
    first.command("tp second 1 2000 0")
    assert "admins setting" in stage.try_ctl("role", "owner", "visitor").stderr
    owner.command("kick second")


def test_kick_and_mute(stage, join):
    bot = join(stage)
    stage.ctl("kick", "mason", "take a break")
    assert (ending_of(bot).reason, str(ending_of(bot))) == ("kicked", "You were kicked: take a break")

    stage.ctl("mute", "mason", "2h", "too loud")
    bot = join(stage)
    bot.place(CELL, "sign")
    assert "more" in str(refusal(bot.say, "hello")) and "too loud" in str(refusal(bot.say, "hello"))
    assert refusal(bot.write_sign, CELL, "hello").reason == "not_allowed"
    stage.ctl("unmute", "mason")
    bot.say("hello")
    stage.ctl("kick", bot.public_key)
    assert ending_of(bot).reason == "kicked"


def test_a_ban_holds_for_every_name_of_the_key_until_it_is_lifted(stage, join, tmp_path):
    bot, alias, other = join(stage), join(stage, "alias", profile=tmp_path / "mason"), join(stage, "other")
    assert "duration" in stage.try_ctl("ban", "mason", "7", "griefing").stderr
    stage.ctl("ban", "mason", "forever", "griefing")
    assert ending_of(bot).reason == ending_of(alias).reason == "banned"
    other.say("good riddance")

    stage.restart()
    assert "for good: griefing" in str(refusal(join, stage, "disguise", profile=tmp_path / "mason"))
    assert stage.ctl("bans") == "mason is banned for good: griefing"
    stage.ctl("unban", "mason")
    join(stage)


def test_a_ban_of_an_address_spares_staff(stage, join):
    moderator, guest = join(stage, "moderator"), join(stage, "guest")
    stage.ctl("role", "moderator", "moderator")
    moderator.command("ban 127.0.0.1 7d")
    assert "7 more days" in str(ending_of(guest))
    assert refusal(join, stage, "new-key").reason == "banned"
    moderator.command("unban 127.0.0.1")
    join(stage, "new-key")


def test_the_allow_list_takes_names_and_keys(stage, join, tmp_path):
    assert "not in use" in stage.ctl("allow", "Anna")
    stage.restart(allow_list="true")
    stage.ctl("allow", farvox.public_key(tmp_path / "boris"))
    join(stage, "anna")
    join(stage, "boris")
    assert refusal(join, stage, "clara").reason == "not_allowed"
    assert refusal(join, stage, "anna", profile=tmp_path / "clara").reason == "name_taken"

    stage.ctl("disallow", "anna")
    assert refusal(join, stage, "anna").reason == "not_allowed"


def test_a_lost_key_is_rebound_with_all_that_it_had(stage, join, tmp_path):
    old = join(stage)
    stage.ctl("role", "mason", "moderator")
    stage.ctl("tp", "mason", 5, 2000, 5)
    new_key = str(refusal(join, stage, "mason", profile=tmp_path / "new")).split()[-1]

    stage.ctl("rebind", "mason", new_key)
    assert ending_of(old).reason == "kicked"
    new = join(stage.restart(), "mason", profile=tmp_path / "new")
    assert new.block_position == (5, 2000, 5)
    new.command("bans")
    assert refusal(join, stage, "mason").reason == "name_taken"
    refusal(join(stage, "finder", profile=tmp_path / "mason").command, "bans")


def test_an_admin_cannot_rebind_a_ban_onto_another(stage, join):
    ada, bo = join(stage, "ada"), join(stage, "bo")
    join(stage, "spare")
    for name in ("ada", "bo"):
        stage.ctl("role", name, "admin")
    ada.command("ban spare forever")
    assert "not below yours" in str(refusal(ada.command, f"rebind spare {bo.public_key}"))
    bo.command("stats")


def test_a_door_with_one_half_in_a_region_stays_shut(stage, join):
    bot = join(stage)
    bot.place((2, 2000, 0), "door")
    stage.ctl("protect", "loft", 2, 2001, 0, 2, 2005, 0)
    assert refusal(bot.use, (2, 2000, 0)).reason == "protected_area"


def test_a_region_admits_only_its_members(stage, join):
    join(stage, "member")
    stage.ctl("protect", "Home", 3, 2005, 1, 2, 2001, -1)
    stage.ctl("trust", "home", "member")
    stage.restart()
    member, stranger = join(stage, "member"), join(stage, "stranger")

    member.place((2, 2001, 1), "brick")
    assert refusal(stranger.dig, (2, 2001, 1)).reason == "protected_area"
    stranger.place((2, 2001, 2), "brick")
    assert stage.ctl("regions") == "home: 2 2001 -1 to 3 2005 1\n  member"

    stage.ctl("untrust", "home", "member")
    assert refusal(member.dig, (2, 2001, 1)).reason == "protected_area"
    stage.ctl("unprotect", "home")
    stranger.dig((2, 2001, 1))


def test_a_region_moves_only_when_that_is_asked_for(stage, join):
    join(stage, "member")
    stage.ctl("protect town 0 0 0 9 9 9")
    stage.ctl("trust town member")
    assert stage.ctl("protect town 9 9 9 0 0 0") == "town protects 0 0 0 to 9 9 9"
    for name in ("Town", "town"):
        assert "there is a region town already" in stage.try_ctl(f"protect {name} 20 0 0 29 9 9").stderr
    assert "did you mean town" in stage.try_ctl("protect twon 20 0 0 29 9 9 move").stderr
    assert stage.ctl("regions") == "town: 0 0 0 to 9 9 9\n  member"

    assert "moved from 0 0 0 to 9 9 9" in stage.ctl("protect Town 20 0 0 29 9 9 move")
    assert stage.ctl("regions") == "town: 20 0 0 to 29 9 9\n  member"


def test_bots_can_be_limited_or_forbidden(stage, join):
    join(stage.restart(max_bots=1))
    join(stage)
    assert "no more bots" in str(refusal(join, stage, "second"))
    assert "no bots" in str(refusal(join, stage.restart(max_bots=0)))


def test_an_address_has_only_so_many_connections(stage, join):
    first = join(stage.restart(bind="127.0.0.2", max_per_address=2), "first")
    join(stage, "second")
    assert refusal(join, stage, "third").reason == "too_many_requests"
    first.place(CELL, "brick")


def test_the_audit_log_says_who_changed_what(stage, join):
    bot = join(stage)
    stage.ctl("role", "mason", "moderator")
    bot.command("bans")
    refusal(bot.command, 'kick nobody "},{')

    entries = [json.loads(line) for line in (stage.folder / "audit.log").read_text().splitlines()]
    assert [(entry["player"], entry["key"], entry["command"]) for entry in entries[1:]] == [
        (None, None, "role mason moderator"), ("mason", bot.public_key, 'kick nobody "},{')]
    assert entries[1]["error"] is None and "nobody" in entries[2]["error"]
