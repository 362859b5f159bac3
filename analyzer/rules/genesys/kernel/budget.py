"""What a person can do in a turn: one action and one maneuver, or a second maneuver at a price."""

from analyzer.engine import actions
from analyzer.engine.qualities import ANY_TAGS, ON_A_SECOND_ACTION, applies, trigger_talents
from analyzer.engine.trace import event, tell
from analyzer.lanes import Mask, Short, changed, everywhere, has, inline, nowhere, only, rare, set_bits, short
from analyzer.lanes.hooks import supplies
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.harm import strain_to_spare, take_strain
from analyzer.rules.genesys.kernel.state import Action, Craft, Duel, Person

SECOND_MANEUVER = event("second maneuver", "vehicle", "person", "for_strain", "strain")
BANS = c.OFF_COURSE | c.TAILSPIN | (c.OFF_COURSE | c.TAILSPIN) << c.AGED | c.NO_MANEUVERS


@inline
def open_budget(person: Person) -> None:
    person.action_used = person.free_used = person.one_maneuver = person.two_maneuvers = person.has_fired = nowhere()
    if person.hurries:
        person.has_piloted = nowhere()


@inline
def is_maneuver(action: Action) -> bool:
    return action.takes >= c.PAY_ACTION


@inline
def _counted(duel: Duel, me: Craft, action: Action) -> bool:
    """Whether it is a pilot maneuver of a vehicle that might take more than one in a round."""
    return action.pilot_only and is_maneuver(action) and (me.counts_maneuvers or duel.foe_maneuvers)


@inline
def strain_for(duel: Duel, me: Craft, action: Action) -> Short:
    """The system strain that it takes by choice, with that for a second pilot maneuver."""
    if _counted(duel, me, action):
        return only(me.flown > 0, short(duel.second_pilot_maneuver_strain)) + action.strain
    return short(action.strain)


@rare
def _pilot_can(duel: Duel, me: Craft, action: Action, lanes: Mask) -> Mask:
    lanes &= me.bridge_back <= duel.round
    if is_maneuver(action) and not duel.pinned_can_maneuver:
        lanes &= me.pinned == 0
    if _counted(duel, me, action):
        lanes &= (me.flown < (1 if me.large else 2)) & (strain_for(duel, me, action) <= strain_to_spare(duel, me))
    return lanes


@inline
def _unbanned(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> Mask:
    if changed(me, "harm"):
        ban = duel.maneuver_ban
        if ban == c.BAN_EVERYONE or (person.at_helm if ban == c.BAN_PILOT else action.pilot_only):
            lanes &= ~has(me.harm, BANS)
    return lanes


@inline
def _can_maneuver(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> Mask:
    lanes &= ~person.two_maneuvers
    if action.takes == c.PAY_ACTION:
        lanes &= ~(person.free_used & person.action_used)
    elif action.takes == c.PAY_STRAIN:
        lanes &= ~person.free_used | (
            person.strain + me.crew_strain + (duel.second_maneuver_strain + action.price.effort) <= person.most_strain
        )
    elif action.takes == c.PAY_NOTHING:
        lanes &= ~person.free_used
    return _unbanned(duel, me, person, action, lanes)


@rare
def _can_hurry(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> Mask:
    """Where a talent lets them take this action as a maneuver. There is still only one pilot-only action a round."""
    lanes &= ~person.two_maneuvers & (~person.free_used | action.for_strain) & ~(person.has_piloted & action.pilot_only)
    lanes, found = _unbanned(duel, me, person, action, lanes), nowhere()
    besides = only(person.free_used, short(duel.second_maneuver_strain)) + action.price.effort
    lanes &= (besides == 0) | (person.strain + me.crew_strain + besides <= person.most_strain)
    person.strain += besides  # so that the talent's own price must fit in what is left
    duel.granted = nowhere()
    for talent in person.talents:
        if talent.trigger == ON_A_SECOND_ACTION and talent.grants:
            found |= applies(duel, talent, me, person, me, ANY_TAGS, person.uses, lanes, everywhere(0))
    person.strain -= besides
    return found


@supplies(actions.can_pay)
@inline
def can_pay(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> Mask:
    if action.takes == c.THE_ACTION:
        again, lanes = lanes & person.action_used, lanes & ~person.action_used
        if person.hurries and again:
            lanes |= _can_hurry(duel, me, person, action, again)
    elif is_maneuver(action):
        lanes = _can_maneuver(duel, me, person, action, lanes)
    if action.pilot_only and (changed(me, "bridge_back") or changed(me, "pinned") or _counted(duel, me, action)):
        lanes = _pilot_can(duel, me, action, lanes)
    return lanes


@inline
def pay_maneuver(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    if action.takes != c.GIVEN:
        second = lanes & person.free_used
        person.free_used |= lanes
        if second:
            for_strain = action.takes == c.PAY_STRAIN or action.for_strain
            if for_strain:
                person.strain += only(second, short(duel.second_maneuver_strain))
            else:
                person.action_used |= second
            tell(duel, second, SECOND_MANEUVER, me.number, person.index, for_strain, person.strain)
    person.two_maneuvers |= lanes & person.one_maneuver
    person.one_maneuver |= lanes


@rare
def _hurry(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    again = lanes & person.action_used
    person.has_piloted |= lanes & action.pilot_only
    if again:
        duel.granted = nowhere()
        trigger_talents(
            duel, ON_A_SECOND_ACTION, me, person, me, ANY_TAGS, again, me.label + person.label, everywhere(0)
        )
        pay_maneuver(duel, me, person, action, again)
        set_bits(person.aim, again, c.BROKEN_RUN)


@inline
def use_action(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    if person.hurries:
        _hurry(duel, me, person, action, lanes)
    person.action_used |= lanes


@supplies(actions.pay)
@inline
def pay(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    """For anything but Aim and attacks."""
    if action.takes == c.THE_ACTION:
        use_action(duel, me, person, action, lanes)
    elif is_maneuver(action):
        pay_maneuver(duel, me, person, action, lanes)
        if not action.aims:
            set_bits(person.aim, lanes, c.BROKEN_RUN)
        if _counted(duel, me, action):
            take_strain(duel, me, lanes & (me.flown > 0), short(duel.second_pilot_maneuver_strain))
            me.flown += only(lanes, short(1))
            duel.lingers = True
