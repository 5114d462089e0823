"""The temperament of the goal `fight`. It is no playbook's, so that tuning a brain changes no squad."""

from fireteam.teams.settings import Thresholds

FIGHTING = Thresholds(
    crowded_above=0.3,
    caution=1.5,
    closing=0.04,
    cohesion=0.035,
    weaving=0.19,
    alarm=0.2,
    restlessness=3.5,
    thrift=0.02,
    # The tactics decide these.
    retreat_below=0,
    pursue_above=0,
    assist_below=0,
    greed=0,
    hoarding=0,
)
