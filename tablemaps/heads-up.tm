.osdb2

// A table of two chairs for offline play. It has no regions, as ohscript reads no screen.

z$clientsizemin    400  300
z$clientsizemax    1600  1200
z$targetsize       800  600

s$betsizeinterpretationmethod 3
s$nchairs                   2
s$network                   ohscript
s$sitename                  ohscript_headsup
s$titletext                 Limit
s$titletext0                NL
s$titletext1                PL
s$titletext2                FL
s$titletext3                Blinds

// Cup - Blinds 25/50 Ante 5, with or without capitals
s$ttlimits                  ^*linds ^s/^b
s$ttlimits0                 ^* Ante ^a
s$ttlimits1                 ^* ante ^a

// Kitchen - No Limit $0.25/$0.50. In fixed limit the amounts are the two bets.
s$ttlimits2                 ^* - ^L ^v/^V

// Kitchen - No Limit Hold'em - $0.25/$0.50
s$ttlimits3                 ^* - ^L ^f
s$ttlimits4                 ^* - ^* - ^v/^V

// Kitchen - $0.25/$0.50 USD - No Limit Hold'em
s$ttlimits5                 ^* - ^v/^V
s$ttlimits6                 ^* - ^* - ^L ^f

// NL 1/2
s$ttlimits7                 ^L ^v/^V
s$ttlimits8                 ^L ^f

// Cup - Buy-in $11
s$ttlimits9                 ^*uy-in ^y
