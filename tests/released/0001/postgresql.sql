-- Schema 0001 on PostgreSQL, as a bot left it with open games of every kind. Never edit this file.
CREATE FUNCTION public.ended_games_never_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
            IF OLD.state IN ('finished', 'closed') THEN RAISE integrity_constraint_violation USING MESSAGE = 'ended_games_never_change'; END IF;
            RETURN COALESCE(NEW, OLD);
        END $$;
CREATE FUNCTION public.ledger_goes_only_with_its_player() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
            IF EXISTS (SELECT 1 FROM players WHERE user_id = OLD.user_id) THEN RAISE integrity_constraint_violation USING MESSAGE = 'ledger_goes_only_with_its_player'; END IF;
            RETURN COALESCE(NEW, OLD);
        END $$;
CREATE FUNCTION public.ledger_is_never_edited() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
            IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'ledger_is_never_edited'; END IF;
            RETURN COALESCE(NEW, OLD);
        END $$;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.dailies (
    day bigint NOT NULL,
    secret bytea NOT NULL,
    par bigint
);
CREATE TABLE public.facts (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.games (
    id bigint NOT NULL,
    kind text NOT NULL,
    state text NOT NULL,
    phrase text NOT NULL,
    deck text NOT NULL,
    moves text NOT NULL,
    secret bytea NOT NULL,
    started_at bigint NOT NULL,
    ended_at bigint,
    deadline bigint
);
CREATE TABLE public.ledger (
    user_id bigint NOT NULL,
    number bigint NOT NULL,
    kind text NOT NULL,
    note text NOT NULL,
    at bigint NOT NULL,
    game_id bigint,
    amount bigint NOT NULL,
    bankroll bigint NOT NULL,
    in_play bigint NOT NULL,
    CONSTRAINT ck_ledger_amount_range CHECK (((amount >= '-1000000000000000000'::bigint) AND (amount <= '1000000000000000000'::bigint))),
    CONSTRAINT ck_ledger_bankroll_range CHECK (((bankroll >= 0) AND (bankroll <= '1000000000000000000'::bigint))),
    CONSTRAINT ck_ledger_in_play_range CHECK (((in_play >= 0) AND (in_play <= '1000000000000000000'::bigint)))
);
CREATE TABLE public.members (
    user_id bigint NOT NULL,
    scope bigint NOT NULL,
    name text NOT NULL,
    seen_day bigint NOT NULL
);
CREATE TABLE public.players (
    user_id bigint NOT NULL,
    entries bigint NOT NULL,
    games bigint NOT NULL,
    wins bigint NOT NULL,
    ties bigint NOT NULL,
    losses bigint NOT NULL,
    streak bigint NOT NULL,
    best_streak bigint NOT NULL,
    rebuys bigint NOT NULL,
    solitaire_games bigint NOT NULL,
    solitaire_total bigint NOT NULL,
    last_round bigint NOT NULL,
    last_solitaire bigint NOT NULL,
    grades text NOT NULL,
    phrase text NOT NULL,
    last_seen text NOT NULL,
    hidden boolean NOT NULL,
    leaving boolean NOT NULL,
    next_secret bytea NOT NULL,
    solitaire_best bigint,
    solitaire_ranked bigint,
    rebought_at bigint,
    daily_day bigint,
    bankroll bigint NOT NULL,
    in_play bigint NOT NULL,
    peak bigint NOT NULL,
    net bigint NOT NULL,
    biggest_win bigint NOT NULL,
    CONSTRAINT ck_players_bankroll_range CHECK (((bankroll >= 0) AND (bankroll <= '1000000000000000000'::bigint))),
    CONSTRAINT ck_players_biggest_win_range CHECK (((biggest_win >= 0) AND (biggest_win <= '1000000000000000000'::bigint))),
    CONSTRAINT ck_players_in_play_range CHECK (((in_play >= 0) AND (in_play <= '1000000000000000000'::bigint))),
    CONSTRAINT ck_players_net_range CHECK (((net >= '-1000000000000000000'::bigint) AND (net <= '1000000000000000000'::bigint))),
    CONSTRAINT ck_players_peak_range CHECK (((peak >= 0) AND (peak <= '1000000000000000000'::bigint)))
);
CREATE TABLE public.seats (
    game_id bigint NOT NULL,
    "position" bigint NOT NULL,
    seat_phrase text NOT NULL,
    ungraded boolean NOT NULL,
    user_id bigint,
    score bigint,
    number bigint,
    day bigint,
    hinted_at bigint,
    idle_at bigint,
    open_as text,
    outcome text,
    wager bigint NOT NULL,
    CONSTRAINT ck_seats_wager_range CHECK (((wager >= 0) AND (wager <= '1000000000000000000'::bigint)))
);
CREATE TABLE public.standings (
    user_id bigint NOT NULL,
    scope bigint NOT NULL,
    board text NOT NULL,
    value bigint NOT NULL,
    seen_day bigint NOT NULL
);
CREATE TABLE public.tables (
    game_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    version bigint NOT NULL,
    host_id bigint,
    message_id bigint,
    previous_id bigint,
    next_id bigint
);
CREATE TABLE public.tombstones (
    digest text NOT NULL,
    expires_at bigint NOT NULL,
    rebought_at bigint,
    daily_day bigint
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.dailies VALUES (22065, '\xe359e26c494e5328bb6ce3d70bd1f14a066000f9feb201abba4ce1775b050a9e', NULL);
INSERT INTO public.dailies VALUES (22066, '\x7503e578c4a7d80af89eb3d4c7f828b614b922e95954c2564f7293f2278e18ed', NULL);
INSERT INTO public.facts VALUES ('tombstone_key', '174bd999d60547d8b09f314873ef124839222453822c3755f3f8b09acea325fe');
INSERT INTO public.games VALUES (3682724335636786690, '21', 'finished', 'lucky', '9H AC 6H KS 3S 3D 4H AS 8H 7S KH AD QD QH JC KD AH 10D 2D 4C 8S 5D 5S 3C 4S 4D JD 10C 3H 2H 9C QC JH 5C 10H 9S 6S QS 2S JS 10S 6D 2C KC 7C 7D 9D 8C 5H 7H 8D 6C', '0:hit 0:hold', '\x3324e8895f79eaeff43a81d777c07c7c0ac7cd4d782854fab9f9a61f78bba4ec', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335654802022, '21', 'finished', 'lucky', '6H JH KH AC 3H 7D 4S 4D QC 10H 8D 3C QH 9D KC 10C 10S AS 2D 2C 6C 9H QS KD 6S JD 4C 5H 7S 9C 10D 3S 2H 6D 8C 4H 8H AD 5D 7H AH 5S JC JS 3D 8S KS 2S 5C 7C QD 9S', '0:hold', '\x3ddfea337552fb65193aa2316c5188abc9456aef6a49997293da5786d3607c0e', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335668422305, '21', 'finished', 'lucky', '5H AC 6H 3C QH 4D QS 4C 10H 5D 7C 2C 9H 2H 8H 10D AH KC 8C 3H AD JC KD 4S 7S 3S 6C JH 9D QD 2S 10C KH 4H 10S 6D 8D 2D 7H QC 5C KS JD 5S 3D 8S 7D AS 6S JS 9C 9S', '0:hit 0:hit', '\x0d5f5e5aa9b4efe202273f37279a4f304c5790260495290d36015bf91729369c', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335685344528, '21', 'finished', 'lucky', 'KH 7S 6C 3H 2C QS 6S 5C 7D QC AS KS 9D JS 10S QD 10C 8H 9S AD 5S 6H 4D 5H 4S 3S 8C JC 4H 3C KC QH 7H 5D 3D 2H JH 8D 9C 9H 2D 8S AC 2S 10H 10D 6D 7C JD AH KD 4C', '0:hold', '\x9aa605c6c7c61ad55278949120a65c6fe716126bcf8f31f12bed985b6a713d85', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335707863113, '21', 'finished', 'lucky', '6D 3S 4H AH 3D 10C 4C 10H QS QD 7C QH AS 8H 4D 9D 7H 5D 6C 5S JH 2S 9S 9H 3H AD KH 2D KD 4S AC 5H 8D 10D 2H 9C 10S 6H 7D 2C 8S 6S 8C QC JD KC 7S JS JC KS 5C 3C', '0:hit 0:hold', '\xf76b7401a7682b5f6c6fe7bcec5fa3be6d92f92c0ee4e1b87d2460d8f9687485', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335729770466, '21', 'finished', 'lucky', 'AD 3H QS 5C KS 6D 10S 4H 6H JD AH 8S 3C KD 9C 5S 8C 6C AS 3D 9D QD 2C 6S 10H 9H 4S 5D 8H QH 8D KH 4D 5H 2D 2H JC KC 2S 3S 7C AC 10D 10C QC 7H 7S JS 4C JH 9S 7D', '0:hold', '\x716e789d17e6106a7fe6e5ed0fb2e5c60035820b0c0dd540ba549cdaa7f0ee8c', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335742276178, '21', 'finished', 'it''s Bob', '4H 2H 2C 10H 6C 3D KH QS JH 5C AC 9S 7D 10S JD 5H 9D 8H 4C 6S AS 10C 3C 10D JS 9H QC 7H KS AD 3S 8C 5D 3H 7S 2D 9C AH 8S 4S KC 6D 5S KD QD 7C QH 4D 2S JC 8D 6H', '0:forced', '\x6cc01b716fbaae95253d0aad88b3c354b130729e45d81bf9a793b3e6806dcf09', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335332793316, 'daily', 'finished', '', '7D 6D JH 5S 5D AD 10C 3C JC 8S JS QS 3S 9S JD 10H 7H 5C 2C KC 7S 6H 4S QC 9D 6S QD 4H 7C QH 2H 8H 8C 10S KH 4D AH AS 5H 10D 8D 2S 4C 6C KS 2D AC 9H 9C 3D 3H KD', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', '\xe359e26c494e5328bb6ce3d70bd1f14a066000f9feb201abba4ce1775b050a9e', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335419533656, '21', 'finished', 'lucky', '3H 3D 7C 5S 5D JD 6D 10C 6S KS 6H 7S 5C 8S 9S 8D 2C 4H JS 4S 3S 2D 3C AD 9C QH QD AS 6C 10S 8C 9H QC 4D KC 5H AH 10D 8H QS JC 9D 2H 10H 4C 2S AC 7D 7H KD KH JH', '0:hit 0:hold', '\xee0add25574b2ee2dc685a8a73ce778326f803a11d1d14402777e5ab99bf84d4', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335439140167, '21', 'finished', 'lucky', 'KS 4S 9D 5D 7D 4H 10C 9S 10H 3D 6D 3H 5S 7S KD 3S 8C 2D JH QS 7C 8H 6C 2H JS JD KH 5C QC 9C 2S AD AS 4D 8D QD 5H 7H AC JC AH KC 3C 4C 10D 8S 6S QH 6H 10S 9H 2C', '0:hold', '\xa5ac79d09c911ca41bb1b31fca76805a414e51de78e1e7e77999e9ba6a9385da', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724335452694762, '21', 'finished', 'lucky', 'JC KS 7H KH JH 7D AS 5S AD 10D 9C QD 8H 4H 9S JS 10C QH 6H 10H 6S QS 6D 7C 8D 8S 2S 2H 5D AC 7S 4D 9H 2D AH 3C 3H JD KC 3S 9D 3D 8C 2C 4C 5C 4S 10S QC 5H KD 6C', '0:hold', '\xf56bf49b90cdd356e4c500f53d8301b9fff86faf5444ea5c4d98e2d8dd34063f', 1906459200, 1906459200, NULL);
INSERT INTO public.games VALUES (3682724336194074336, 'solitaire', 'open', 'lucky', '7D 10D 8D 3H KH QD 5C 4H 8C 9C 5H 7S QC AS JD QH 3D AD 2S 2H QS JH AH 3S 9H 4S 9S 8H 10H 6C JS 7C 2C 4C 2D 5S 6H KD 10C 6D 9D AC KS 5D JC 8S 10S 6S 4D KC 7H 3C', '1 17 2', '\x5af77bc89b90533bf99eab74190727f0f842791b69270c0c741ecb08de752748', 1906545600, NULL, NULL);
INSERT INTO public.games VALUES (3682724335979329320, 'daily', 'finished', '', '8C 7S QD 7D 2S 10C QC 6H KS KH 8D 4S 7H 3C 3D 3H 3S KC 6S 6C 4D 2H 5S 9D 4H QS 5H JD 10H 5C 9H AC 6D AH 10D JS 9S 8S KD 9C 10S 7C JC 5D 2D 8H AD JH 2C AS 4C QH', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', '\x7503e578c4a7d80af89eb3d4c7f828b614b922e95954c2564f7293f2278e18ed', 1906545600, 1906545600, NULL);
INSERT INTO public.games VALUES (3682724336066517653, 'table', 'finished', '|lucky', 'KC 2H AH KD QH 10H 5H 3H 8S 9S QD 5D 10C 8C 8H 3S 6S 4S KH AS 7S AC 10S KS QS JD JC 4C 9D JS 7D 9H 8D 5S 4D 2S 2C AD JH 2D 4H 5C 6D 6H 7C 3D 9C QC 7H 6C 10D 3C', '0:hold 1:hold', '\xf325652a3dbd08383f07bfe8efb368e2b3897dec994f7e2b918f2ff91e43f0dc', 1906545600, 1906545600, NULL);
INSERT INTO public.games VALUES (3682724336174464150, '21', 'finished', 'lucky', 'AH 5H 3S 2C 4D 9D 2S JC 4S QH 10H 8C KD 8S AD 7D 9S 3C AS KS QC 8D 9H 7C QD 9C 4H 6D 6S 5S KH QS 8H 6H 5D 7S AC 2D JH 10S 10C 10D JS 4C 3H 5C 3D 6C KC 2H 7H JD', '0:hold', '\xdb0614498bd056b7fc2388b19a8f9871eb3a22b5a5cda7e5674273189b52297d', 1906545600, 1906545600, NULL);
INSERT INTO public.games VALUES (3682724335893089673, 'solitaire', 'finished', 'lucky', 'AH 5H 7C 10H 3S KS QC AD JD 8H 9D 9S 4S 6D 7S JS 8C 6C QH 2S 5D 5C 6H 4C KH 2C QD AS 7H 9C 3C JH AC JC 10S 3H 8D KC 8S 4H 2H 5S 4D 3D KD QS 10D 7D 10C 6S 2D 9H', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', '\x884eed2b867467c23e0291d11802ad31255f341376f21406ecab459f1a8cebcc', 1906545600, 1906545600, NULL);
INSERT INTO public.games VALUES (3682724335965301552, 'solitaire', 'closed', 'it''s Bob', '7S JD QS 2S QH KH 6D 8H 9D QC JS AH KC 7C 10H 5S 7D 10S 5C 9H 5H 3H 4H 8D 8S 6C 10D 6H 8C 6S QD KS 2D 7H JH 5D 4D 9C 4C 2H 9S AD AS 2C 3S AC 3C 3D 4S KD 10C JC', '', '\x9decd22ef8c29351f31ecad1efdb1375fd3da5ad7428d914fdef3f7db849d701', 1906545600, 1906545600, NULL);
INSERT INTO public.games VALUES (3682724336187724553, '21', 'open', 'lucky', 'AS KS 6C 7H 8D 6D KD 8C 10S 6S JH 9H 2D 4C 2C JS 3H 4S 10H 4H 3S QC 5D 9S 2H JC 7C 9C KH 2S AH 3D 7S 5S 8H 9D AC JD 7D 5H 6H 10C QD 3C QS 10D 4D 8S KC QH AD 5C', '', '\x8c360cab7e4df4073c4e3a7d583bc110f8a36e2ef0e50739527f55dfc7f0930f', 1906545600, NULL, NULL);
INSERT INTO public.games VALUES (3682724336213167497, 'daily', 'open', '', '8C 7S QD 7D 2S 10C QC 6H KS KH 8D 4S 7H 3C 3D 3H 3S KC 6S 6C 4D 2H 5S 9D 4H QS 5H JD 10H 5C 9H AC 6D AH 10D JS 9S 8S KD 9C 10S 7C JC 5D 2D 8H AD JH 2C AS 4C QH', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15', '\x7503e578c4a7d80af89eb3d4c7f828b614b922e95954c2564f7293f2278e18ed', 1906545600, NULL, 1906592400);
INSERT INTO public.games VALUES (3682724336286222076, 'table', 'lobby', '', '', '', '\x4aecd1e84d8e1eef7a18580ef39621327bbb038ddb6682f5d5105ef4640e32b8', 1906545600, NULL, 1906545660);
INSERT INTO public.games VALUES (3682724336314271373, 'table', 'open', '|', '3C 9H AS 2D JS 9C 8H 10S AD 2S 8S JC 3H 6C 6H 8C 5H AC 2C KH 2H 6S KC 5C QH 3S 10C KS 6D 5D 10D 8D AH 9S QD 7D 3D 4D 4S 4C QS 9D KD 5S 4H QC JH JD 7C 7S 7H 10H', '0:hold', '\x2fbf393e1304f9050a42525bb3b186215c5d9a15636681fe1ca90bf543756d5b', 1906545600, NULL, 1906545660);
INSERT INTO public.ledger VALUES (100000000000000001, 1, 'start', '', 1906459200, NULL, 2000, 2000, 0);
INSERT INTO public.ledger VALUES (100000000000000002, 1, 'start', '', 1906459200, NULL, 2000, 2000, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 2, 'wager', '', 1906459200, 3682724335419533656, -33, 1967, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 3, 'win', '', 1906459200, 3682724335419533656, 82, 2049, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 4, 'wager', '', 1906459200, 3682724335439140167, -33, 2016, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 5, 'win', '', 1906459200, 3682724335439140167, 82, 2098, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 6, 'wager', '', 1906459200, 3682724335452694762, -33, 2065, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 7, 'lose', '', 1906459200, 3682724335452694762, 0, 2065, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 8, 'wager', '', 1906459200, 3682724335636786690, -33, 2032, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 9, 'lose', '', 1906459200, 3682724335636786690, 0, 2032, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 10, 'wager', '', 1906459200, 3682724335654802022, -33, 1999, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 11, 'lose', '', 1906459200, 3682724335654802022, 0, 1999, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 12, 'wager', '', 1906459200, 3682724335668422305, -33, 1966, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 13, 'lose', '', 1906459200, 3682724335668422305, 0, 1966, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 14, 'wager', '', 1906459200, 3682724335685344528, -33, 1933, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 15, 'win', '', 1906459200, 3682724335685344528, 82, 2015, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 16, 'wager', '', 1906459200, 3682724335707863113, -33, 1982, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 17, 'win', '', 1906459200, 3682724335707863113, 82, 2064, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 18, 'wager', '', 1906459200, 3682724335729770466, -33, 2031, 33);
INSERT INTO public.ledger VALUES (100000000000000001, 19, 'win', '', 1906459200, 3682724335729770466, 82, 2113, 0);
INSERT INTO public.ledger VALUES (100000000000000002, 2, 'wager', '', 1906459200, 3682724335742276178, -200, 1800, 200);
INSERT INTO public.ledger VALUES (100000000000000002, 3, 'lose', '', 1906459200, 3682724335742276178, 0, 1800, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 20, 'season', '', 1906459200, NULL, -113, 2000, 0);
INSERT INTO public.ledger VALUES (100000000000000002, 4, 'season', '', 1906459200, NULL, 200, 2000, 0);
INSERT INTO public.ledger VALUES (100000000000000002, 5, 'adjust', 'A fine', 1906545600, NULL, -2000, 0, 0);
INSERT INTO public.ledger VALUES (100000000000000002, 6, 'rebuy', '', 1906545600, NULL, 2000, 2000, 0);
INSERT INTO public.ledger VALUES (100000000000000002, 7, 'wager', '', 1906545600, 3682724336066517653, -101, 1899, 101);
INSERT INTO public.ledger VALUES (100000000000000001, 21, 'wager', '', 1906545600, 3682724336066517653, -101, 1899, 101);
INSERT INTO public.ledger VALUES (100000000000000002, 8, 'refund', '', 1906545600, 3682724336066517653, 101, 2000, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 22, 'lose', '', 1906545600, 3682724336066517653, 0, 1899, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 23, 'wager', '', 1906545600, 3682724336174464150, -100, 1799, 100);
INSERT INTO public.ledger VALUES (100000000000000001, 24, 'lose', '', 1906545600, 3682724336174464150, 0, 1799, 0);
INSERT INTO public.ledger VALUES (100000000000000001, 25, 'wager', '', 1906545600, 3682724336187724553, -400, 1399, 400);
INSERT INTO public.ledger VALUES (100000000000000002, 9, 'wager', '', 1906545600, 3682724336286222076, -300, 1700, 300);
INSERT INTO public.ledger VALUES (200000000000000001, 1, 'start', '', 1906545600, NULL, 2000, 2000, 0);
INSERT INTO public.ledger VALUES (200000000000000001, 2, 'wager', '', 1906545600, 3682724336314271373, -200, 1800, 200);
INSERT INTO public.ledger VALUES (200000000000000002, 1, 'start', '', 1906545600, NULL, 2000, 2000, 0);
INSERT INTO public.ledger VALUES (200000000000000002, 2, 'wager', '', 1906545600, 3682724336314271373, -200, 1800, 200);
INSERT INTO public.members VALUES (100000000000000001, 0, 'Alice', 22066);
INSERT INTO public.members VALUES (100000000000000001, 900000000000000001, 'Alice', 22066);
INSERT INTO public.members VALUES (100000000000000002, 900000000000000001, 'Bob', 22066);
INSERT INTO public.members VALUES (100000000000000002, -1, 'Bob', 22066);
INSERT INTO public.members VALUES (200000000000000001, 0, 'Player 1', 22066);
INSERT INTO public.members VALUES (200000000000000001, 900000000000000001, 'Nick 1', 22066);
INSERT INTO public.members VALUES (200000000000000002, 0, 'Player 2', 22066);
INSERT INTO public.members VALUES (200000000000000002, 900000000000000001, 'Nick 2', 22066);
INSERT INTO public.players VALUES (200000000000000002, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '', '', '22066 900000000000000001 ''Player 2'' ''Nick 2''', false, false, '\xd94fc19bd5a7117f4b612bdeaee04da89a413a48a37f811b202679617028bdad', NULL, NULL, NULL, NULL, 1800, 200, 2000, 0, 0);
INSERT INTO public.players VALUES (100000000000000001, 25, 13, 5, 0, 6, 0, 3, 0, 2, 15, 3682724336187724553, 3682724336194074336, '111111101111', 'lucky', '22066 900000000000000001 ''Alice'' ''Alice''', false, false, '\xb05af71d5e723c350ab4760705341c7c3b969b93bcfb02e0f846d6ad769c5c89', 11, 11, NULL, 22066, 1399, 400, 2113, -88, 49);
INSERT INTO public.players VALUES (100000000000000002, 9, 3, 0, 0, 1, 0, 0, 1, 1, 9, 3682724335742276178, 3682724335965301552, '', 'it''s Bob', '22066 900000000000000001 ''Bob'' ''Bob''', true, false, '\xc8151a9d9c73fccced66ed2f5c8195d6fbc080f773ed49cb00d5c7f93e849605', 9, NULL, 1906545600, 22066, 1700, 300, 2000, -200, 0);
INSERT INTO public.players VALUES (200000000000000001, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '', '', '22066 900000000000000001 ''Player 1'' ''Nick 1''', false, false, '\x4cceba6b3a62851ca92a27a2205161e68d36dc61552bbafcb0694acd46fede8d', NULL, NULL, NULL, NULL, 1800, 200, 2000, 0, 0);
INSERT INTO public.seats VALUES (3682724335332793316, 0, '', false, 100000000000000001, 4, 1, 22065, NULL, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (3682724335419533656, 0, '', false, 100000000000000001, NULL, 2, NULL, NULL, NULL, NULL, 'win', 33);
INSERT INTO public.seats VALUES (3682724335439140167, 0, '', false, 100000000000000001, NULL, 3, NULL, NULL, NULL, NULL, 'win', 33);
INSERT INTO public.seats VALUES (3682724335452694762, 0, '', false, 100000000000000001, NULL, 4, NULL, 0, NULL, NULL, 'lose', 33);
INSERT INTO public.seats VALUES (3682724335636786690, 0, '', false, 100000000000000001, NULL, 5, NULL, NULL, NULL, NULL, 'lose', 33);
INSERT INTO public.seats VALUES (3682724335654802022, 0, '', false, 100000000000000001, NULL, 6, NULL, NULL, NULL, NULL, 'lose', 33);
INSERT INTO public.seats VALUES (3682724335668422305, 0, '', false, 100000000000000001, NULL, 7, NULL, NULL, NULL, NULL, 'lose', 33);
INSERT INTO public.seats VALUES (3682724335685344528, 0, '', false, 100000000000000001, NULL, 8, NULL, NULL, NULL, NULL, 'win', 33);
INSERT INTO public.seats VALUES (3682724335707863113, 0, '', false, 100000000000000001, NULL, 9, NULL, NULL, NULL, NULL, 'win', 33);
INSERT INTO public.seats VALUES (3682724335729770466, 0, '', false, 100000000000000001, NULL, 10, NULL, NULL, NULL, NULL, 'win', 33);
INSERT INTO public.seats VALUES (3682724335742276178, 0, '', false, 100000000000000002, NULL, 1, NULL, NULL, NULL, NULL, 'lose', 200);
INSERT INTO public.seats VALUES (3682724335893089673, 0, '', false, 100000000000000001, 11, 11, NULL, NULL, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (3682724335965301552, 0, '', false, 100000000000000002, NULL, 2, NULL, NULL, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (3682724335979329320, 0, '', false, 100000000000000002, 9, 3, 22066, NULL, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (3682724336066517653, 2, '', false, 100000000000000001, NULL, 12, NULL, NULL, NULL, NULL, 'lose', 101);
INSERT INTO public.seats VALUES (3682724336066517653, 0, '', false, NULL, NULL, 1, NULL, NULL, NULL, NULL, 'lose', 101);
INSERT INTO public.seats VALUES (3682724336174464150, 0, '', true, 100000000000000001, NULL, 13, NULL, NULL, NULL, NULL, 'lose', 100);
INSERT INTO public.seats VALUES (3682724336187724553, 0, '', false, 100000000000000001, NULL, NULL, NULL, NULL, NULL, '21', NULL, 400);
INSERT INTO public.seats VALUES (3682724336194074336, 0, '', false, 100000000000000001, NULL, NULL, NULL, NULL, NULL, 'solitaire', NULL, 0);
INSERT INTO public.seats VALUES (3682724336213167497, 0, '', false, 100000000000000001, NULL, NULL, 22066, NULL, NULL, 'daily:22066', NULL, 0);
INSERT INTO public.seats VALUES (3682724336286222076, 0, 'it''s Bob', false, 100000000000000002, NULL, NULL, NULL, NULL, NULL, 'table', NULL, 300);
INSERT INTO public.seats VALUES (3682724336314271373, 0, '', false, 200000000000000001, NULL, NULL, NULL, NULL, NULL, 'table', NULL, 200);
INSERT INTO public.seats VALUES (3682724336314271373, 1, '', false, 200000000000000002, NULL, NULL, NULL, NULL, 1906545660, 'table', NULL, 200);
INSERT INTO public.standings VALUES (100000000000000001, 0, 'daily:22065', 4, 22065);
INSERT INTO public.standings VALUES (100000000000000001, 0, 'streak', 3, 22065);
INSERT INTO public.standings VALUES (100000000000000001, 0, 'season', 2113, 22065);
INSERT INTO public.standings VALUES (100000000000000001, 900000000000000001, 'season', 2113, 22065);
INSERT INTO public.standings VALUES (100000000000000002, 900000000000000001, 'season', 1800, 22065);
INSERT INTO public.standings VALUES (100000000000000001, 900000000000000001, 'daily:22065', 4, 22066);
INSERT INTO public.standings VALUES (100000000000000001, 900000000000000001, 'streak', 3, 22066);
INSERT INTO public.standings VALUES (100000000000000001, 0, 'solitaire', 11, 22066);
INSERT INTO public.standings VALUES (100000000000000001, 900000000000000001, 'solitaire', 11, 22066);
INSERT INTO public.standings VALUES (100000000000000002, 900000000000000001, 'daily:22066', 9, 22066);
INSERT INTO public.standings VALUES (100000000000000002, 900000000000000001, 'bankroll', 2000, 22066);
INSERT INTO public.standings VALUES (100000000000000002, -1, 'bankroll', 2000, 22065);
INSERT INTO public.standings VALUES (100000000000000002, -1, 'daily:22066', 9, 22066);
INSERT INTO public.standings VALUES (100000000000000002, -1, 'season', 1800, 22065);
INSERT INTO public.standings VALUES (100000000000000001, 0, 'bankroll', 1799, 22065);
INSERT INTO public.standings VALUES (100000000000000001, 900000000000000001, 'bankroll', 1799, 22066);
INSERT INTO public.standings VALUES (200000000000000001, 0, 'bankroll', 2000, 22066);
INSERT INTO public.standings VALUES (200000000000000001, 900000000000000001, 'bankroll', 2000, 22066);
INSERT INTO public.standings VALUES (200000000000000002, 0, 'bankroll', 2000, 22066);
INSERT INTO public.standings VALUES (200000000000000002, 900000000000000001, 'bankroll', 2000, 22066);
INSERT INTO public.tables VALUES (3682724336066517653, 900000000000000001, 5, 8, NULL, NULL, NULL, 3682724336286222076);
INSERT INTO public.tables VALUES (3682724336286222076, 900000000000000001, 5, 9, 100000000000000002, NULL, 3682724336066517653, NULL);
INSERT INTO public.tables VALUES (3682724336314271373, 900000000000000001, 6, 4, 200000000000000001, NULL, NULL, NULL);
INSERT INTO public.tombstones VALUES ('d0eb3fbf465280cbcabec3b32a22cace0374aa1de88fcb3464fd438a54d7d965', 1906549200, NULL, NULL);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.dailies
    ADD CONSTRAINT pk_dailies PRIMARY KEY (day);
ALTER TABLE ONLY public.facts
    ADD CONSTRAINT pk_facts PRIMARY KEY (name);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT pk_games PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT pk_ledger PRIMARY KEY (user_id, number);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (user_id, scope);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT pk_players PRIMARY KEY (user_id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT pk_seats PRIMARY KEY (game_id, "position");
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT pk_standings PRIMARY KEY (user_id, scope, board);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT pk_tables PRIMARY KEY (game_id);
ALTER TABLE ONLY public.tombstones
    ADD CONSTRAINT pk_tombstones PRIMARY KEY (digest);
CREATE INDEX games_due ON public.games USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE UNIQUE INDEX ledger_settles_once ON public.ledger USING btree (game_id, user_id) WHERE (kind = ANY (ARRAY['win'::text, 'tie'::text, 'lose'::text]));
CREATE UNIQUE INDEX seats_history ON public.seats USING btree (user_id, number);
CREATE UNIQUE INDEX seats_one_daily ON public.seats USING btree (user_id, day) WHERE (day IS NOT NULL);
CREATE UNIQUE INDEX seats_one_open ON public.seats USING btree (user_id, open_as) WHERE (open_as IS NOT NULL);
CREATE INDEX seats_ungraded ON public.seats USING btree (game_id) WHERE ungraded;
CREATE INDEX standings_bankroll ON public.standings USING btree (value) WHERE (((board || ''::text) = 'bankroll'::text) AND (scope = 0));
CREATE INDEX standings_ranked ON public.standings USING btree (board, scope, value DESC, user_id, seen_day);
CREATE INDEX standings_skill ON public.standings USING btree (value) WHERE (((board || ''::text) = 'skill'::text) AND (scope = 0));
CREATE INDEX standings_solitaire ON public.standings USING btree (value) WHERE (((board || ''::text) = 'solitaire'::text) AND (scope = 0));
CREATE INDEX standings_streak ON public.standings USING btree (value) WHERE (((board || ''::text) = 'streak'::text) AND (scope = 0));
CREATE INDEX tables_host ON public.tables USING btree (host_id);
CREATE INDEX tombstones_due ON public.tombstones USING btree (expires_at);
CREATE TRIGGER ended_games_never_change BEFORE UPDATE ON public.games FOR EACH ROW EXECUTE FUNCTION public.ended_games_never_change();
CREATE TRIGGER ledger_goes_only_with_its_player BEFORE DELETE ON public.ledger FOR EACH ROW EXECUTE FUNCTION public.ledger_goes_only_with_its_player();
CREATE TRIGGER ledger_is_never_edited BEFORE UPDATE ON public.ledger FOR EACH ROW EXECUTE FUNCTION public.ledger_is_never_edited();
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT fk_ledger_user_id FOREIGN KEY (user_id) REFERENCES public.players(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_user_id FOREIGN KEY (user_id) REFERENCES public.players(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT fk_seats_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT fk_seats_user_id FOREIGN KEY (user_id) REFERENCES public.players(user_id) ON DELETE SET NULL;
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT fk_standings_user_id FOREIGN KEY (user_id) REFERENCES public.players(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT fk_tables_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT fk_tables_host_id FOREIGN KEY (host_id) REFERENCES public.players(user_id) ON DELETE SET NULL;
